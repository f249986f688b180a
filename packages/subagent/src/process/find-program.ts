import { accessSync, constants, existsSync, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";

/** Where the standard tools are, whatever the caller's PATH. The last folder is NixOS's. */
export const SYSTEM_PATH = "/usr/bin:/bin:/run/current-system/sw/bin";

/** The absolute path of the program that `name` means under `env`, as a shell in `cwd` would find it. */
export function findProgram(name: string, env: NodeJS.ProcessEnv, cwd = "."): string | undefined {
  const folders = name.includes("/") ? ["."] : searchPath(env);
  return folders.map((folder) => resolve(cwd, folder, name)).find(isExecutable);
}

export const searchPath = (env: NodeJS.ProcessEnv) => (env.PATH ?? SYSTEM_PATH).split(delimiter).filter(Boolean);

export function isExecutable(path: string): boolean {
  // Most candidates are absent, and asking first is far cheaper than an exception.
  if (!existsSync(path)) return false;
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
