import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Endpoint, Job, Launch } from "../kinds/adapter.ts";
import { maskSecrets } from "../process/mask.ts";

/** Writes what the agent will read. An earlier run could have left a link at any path in `home`, so none is reused. */
export function furnishState({ home, sandbox }: Job, launch: Launch, endpoint?: Endpoint) {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const clear = (path: string) => rmSync(path, { force: true, recursive: true });
  for (const [path, content] of Object.entries(launch.files?.(endpoint) ?? {})) {
    clear(path);
    writeFileSync(path, content, { mode: 0o600, flag: "wx" });
  }
  for (const { file, at } of launch.login?.shared ?? []) {
    clear(at);
    if (sandbox?.level !== "bubblewrap") symlinkSync(file, at);
  }
}

/** Masks secrets in the conversation that the agent stored. Links are not followed: one leads to the user's login. */
export function scrubState(folder: string, secrets: string[]) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) scrubState(path, secrets);
    if (!entry.isFile()) continue;
    const content = readFileSync(path, "latin1");
    // The same length keeps the offsets in a database valid.
    const masked = maskSecrets(content, secrets, (secret) => "*".repeat(secret.length));
    if (masked !== content) writeFileSync(path, masked, "latin1");
  }
}
