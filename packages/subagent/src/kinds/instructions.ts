import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { isWithin } from "../sandbox/rules.ts";

const FILES = ["CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md"];
const LIMIT_BYTES = 256 * 1024;
const IMPORT = /(?<=^|\s)@([\w./-]*\w)/g;

/**
 * The repository's instructions for agents, with the files that they import as `@path`. Turning off a repository's
 * settings also stops an agent from reading these. The host reads them outside the sandbox and a task may have written
 * them, so a link or import that leaves the folder where it was found is not followed.
 */
export function readInstructions(cwd: string): string {
  const own = realpathSync(cwd);
  const folders = foldersDownTo(own);
  const [root = own] = folders;
  const seen = new Set<string>();
  let room = LIMIT_BYTES;

  function section(path: string, folder: string): string[] {
    if (!existsSync(path)) return [];
    const real = realpathSync(path);
    const bound = isWithin(path, own) ? own : folder;
    if (seen.has(real) || !isWithin(real, bound)) return [];
    seen.add(real);
    const stats = statSync(real);
    if (!stats.isFile()) return [];
    const name = relative(root, real);
    if (stats.size > room) return [`The repository's ${name} is too long to show here. Read it before you start.`];
    room -= stats.size;
    const text = readFileSync(real, "utf8");
    const imported = (text.match(IMPORT) ?? []).flatMap((name) =>
      section(resolve(dirname(real), name.slice(1)), bound),
    );
    return [`# Instructions from the repository's ${name}\n\n${text}`, ...imported];
  }

  return folders.flatMap((folder) => FILES.flatMap((file) => section(resolve(folder, file), folder))).join("\n\n");
}

/** From the top of the checkout. Outside of one, the folder alone. */
export function foldersDownTo(cwd: string): string[] {
  const folders = [cwd];
  for (let top = cwd; !existsSync(join(top, ".git")); top = dirname(top)) {
    if (top === dirname(top)) return [cwd];
    folders.unshift(dirname(top));
  }
  return folders;
}
