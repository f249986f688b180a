import { existsSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import { isExecutable, searchPath } from "../process/find-program.ts";
import type { Command } from "./sandbox.ts";

const ABSOLUTE_PATH = /(?<=^|[\s=])(?:\/[^\s'"`;|&<>()]+)|(?<=")\/[^"]+(?=")|(?<=')\/[^']+(?=')/g;

const isFile = (path: string) => isAbsolute(path) && existsSync(path) && statSync(path).isFile();

/** The files that the words of a shell command name by absolute path. */
export const filesNamedIn = (text: string): string[] => (text.match(ABSOLUTE_PATH) ?? []).filter(isFile);

/** What a command cannot start without, wherever it lies. */
export function needsOf({ program, args, env, cwd }: Command, files: string[] = []): string[] {
  return [
    program,
    cwd,
    "/etc/resolv.conf",
    ...[...args, ...files].filter(isFile),
    // Inside a script only programs count: `cat /tmp/x` is no reason to show /tmp/x.
    ...args.flatMap(filesNamedIn).filter(isExecutable),
    ...searchPath(env).flatMap(withLibraries),
    ...[env.HOME, env.SSL_CERT_FILE, env.NODE_EXTRA_CA_CERTS].flatMap((path) => path ?? []),
  ].filter(isAbsolute);
}

/** Programs load their code from beside their folder. */
function withLibraries(folder: string): string[] {
  if (basename(folder) === ".bin") return [dirname(folder)];
  if (basename(folder) !== "bin") return [folder];
  return ["bin", "lib", "libexec", "share"].map((name) => join(dirname(folder), name));
}
