import type { Launcher } from "../git/launcher.ts";
import { removingPipes } from "../git/pipes.ts";
import { literalPattern } from "./paths.ts";

const HARD_LINKED = ["-type", "f", "-links", "+1"];

/** The permissions that a checkout gives: `wide` to folders and programs, `narrow` to other files. */
export function checkoutModes(): { wide: number; narrow: number } {
  const allowed = ~process.umask();
  return { wide: 0o777 & allowed, narrow: 0o666 & allowed };
}

export interface Evening {
  /** Whether there was anything to do. */
  readonly hasActed: boolean;
  /** Whether some file has a second name, here or elsewhere. */
  readonly hasHardLinks: boolean;
}

/**
 * Gives every file and folder the mode that a checkout would, and removes pipes and sockets. Git sees neither, so
 * they would outlive a reset, and it cannot read or clean what a task has locked.
 */
export async function evenOutModes(launcher: Launcher, root: string, spared: readonly string[]): Promise<Evening> {
  const modes = checkoutModes();
  const [wide, narrow] = [modes.wide.toString(8), modes.narrow.toString(8)];
  const chmodAll = (mode: string) => ["-print", "-exec", "chmod", mode, "{}", "+"];
  const printed = await find(launcher, root, spared, [
    // One at a time, so that each folder is opened before find enters it.
    ["-type", "d", "!", "-perm", wide, "-print", "-exec", "chmod", wide, "{}", ";"],
    // A file with another link may be someone else's, as in a package store.
    [...HARD_LINKED, "-print0"],
    ["-type", "f", "-perm", "-100", "!", "-perm", wide, ...chmodAll(wide)],
    ["-type", "f", "!", "-perm", "-100", "!", "-perm", narrow, ...chmodAll(narrow)],
    removingPipes(),
    ["-type", "s", "-print", "-exec", "rm", "{}", "+"],
  ]);
  return { hasActed: printed.includes("\n"), hasHardLinks: printed.includes("\0") };
}

/** Removes each file that has a second name, through which an edit of it would change another file too. */
export async function removeHardLinks(launcher: Launcher, root: string, spared: readonly string[]): Promise<void> {
  await find(launcher, root, spared, [[...HARD_LINKED, "-exec", "rm", "-f", "{}", "+"]]);
}

/** Applies to each path the first of the `rules` that fits it, and returns what they print. */
async function find(launcher: Launcher, root: string, spared: readonly string[], rules: readonly string[][]) {
  const passedOver = spared.map((path) => ["-path", `./${literalPattern(path)}`, "-prune"]);
  const others = [...passedOver, ...rules].flatMap((rule) => ["-o", ...rule]);
  return (await launcher.run({ cwd: root }, ["find", ".", "-name", ".git", "-prune", ...others])).stdout;
}
