import { execa } from "execa";
import { onTestFinished } from "vitest";

const built = new URL("../dist/index.js", import.meta.url).href;

/** Starts a real process that has the built package's names in scope. `shell` runs first, to set limits. */
export function start(source, shell = ":") {
  const script = `import { Journal, isLocked, readJournal, tryLock } from "${built}";\n${source}`;
  const child = execa("sh", ["-c", `${shell}; exec "$@"`, "sh", process.execPath, "--input-type=module", "-e", script]);
  onTestFinished(() => void child.kill("SIGKILL"));
  return child;
}
