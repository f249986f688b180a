import { spawn } from "node:child_process";
import { closeSync, mkdirSync, openSync, readFileSync } from "node:fs";
import { dirname } from "node:path";

const MARK = "AW_DETACHED";

/** Whether this process is the background copy. */
export const isDetached = () => process.env[MARK] === "1" && process.send !== undefined;

/** In the background copy: lets the one in the foreground return. */
export function reportStarted(): void {
  if (isDetached() && process.connected) process.send?.("started", () => process.disconnect());
}

/** Runs this same command in the background, writing to `log`, and waits until it has started or failed to. */
export function detach(log: string): Promise<{ exitCode: number; output: string } | undefined> {
  mkdirSync(dirname(log), { recursive: true, mode: 0o700 });
  const output = openSync(log, "a");
  const earlier = readFileSync(log).length;
  const child = spawn(process.execPath, process.argv.slice(1), {
    detached: true,
    stdio: ["ignore", output, output, "ipc"],
    env: { ...process.env, [MARK]: "1" },
  });
  closeSync(output);
  return new Promise((resolve, reject) => {
    child.on("error", reject);
    child.on("message", () => {
      child.unref();
      resolve(undefined);
    });
    child.on("close", (code) =>
      resolve({ exitCode: code ?? 1, output: readFileSync(log).subarray(earlier).toString() }),
    );
  });
}
