import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { relative } from "node:path";
import type { Endpoint, Job, Launch } from "../kinds/adapter.ts";
import { noteSecrets, scrubState } from "./scrub.ts";

/** Writes what the agent will read. An earlier run could have left a link at any path in `home`, so none is reused. */
export function furnishState({ stateDir, home, sandbox }: Job, launch: Launch, secrets: string[], endpoint?: Endpoint) {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const files = launch.files?.(endpoint) ?? {};
  const paths = [home, ...Object.keys(files)].map((path) => relative(stateDir, path));
  scrubState(stateDir);
  noteSecrets(stateDir, paths, secrets);
  const clear = (path: string) => rmSync(path, { force: true, recursive: true });
  for (const [path, content] of Object.entries(files)) {
    clear(path);
    writeFileSync(path, content, { mode: 0o600, flag: "wx" });
  }
  for (const { file, at } of launch.login?.shared ?? []) {
    clear(at);
    if (sandbox?.level !== "bubblewrap") symlinkSync(file, at);
  }
}
