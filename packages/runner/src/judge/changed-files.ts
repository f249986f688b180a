import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Check, commandText } from "@aw/evidence";
import type { Change } from "@aw/worktree";
import type { Site } from "../work/site.ts";

// Linux allows 128 KiB for one variable.
const MOST_BYTES = 100_000;
/** Stands in for a list that a variable cannot hold. No such file can exist, so a tool that is given it fails. */
const UNLISTABLE = "/dev/null/the-list-does-not-fit-here/read-the-file-named-in-the-variable-that-ends-in-_NUL";

/** Whether the check's own command speaks of what changed. */
export const readsChanges = (check: Check): boolean => /\bAW_(CHANGED|DELETED)_FILES/.test(commandText(check));

/** Gives a site's processes the paths that changed, in variables and in files. */
export function withChanges(site: Site, changes: readonly Change[]): Site {
  const { conditions, worktree } = site;
  const [env, files] = [{ ...conditions.env }, [] as string[]];
  for (const name of ["AW_CHANGED_FILES", "AW_DELETED_FILES"]) {
    const paths = changes
      .filter(({ kind }) => (kind === "deleted") === (name === "AW_DELETED_FILES"))
      // So that no program takes a name for an option.
      .map(({ path }) => (path.startsWith("-") ? `./${path}` : path));
    const [file, lines] = [join(worktree.slot, name), paths.join("\n")];
    writeFileSync(file, paths.map((path) => `${path}\0`).join(""));
    const fits = Buffer.byteLength(lines) <= MOST_BYTES && !paths.some((path) => path.includes("\n"));
    Object.assign(env, { [name]: fits ? lines : UNLISTABLE, [`${name}_NUL`]: file });
    files.push(file);
  }
  const sandbox = conditions.sandbox && { ...conditions.sandbox, readable: [...conditions.sandbox.readable, ...files] };
  return { ...site, conditions: { ...conditions, env, sandbox } };
}

/** The variable that the check reads and that could not hold its list, if there is one. */
export function unlistedFor({ conditions }: Site, check: Check): string | undefined {
  return commandText(check)
    .match(/\bAW_(CHANGED|DELETED)_FILES\b/g)
    ?.find((name) => conditions.env[name] === UNLISTABLE);
}
