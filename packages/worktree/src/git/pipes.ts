import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { dirname, join } from "node:path";
import { leadsToPipe } from "./piped-repository.ts";
import { fields } from "./process.ts";

const PATIENCE_MS = 2000;
/** A git that is merely slow should not be made much slower by searches. */
const BACK_OFF = 4;

/** What git opens among a checkout's files. Any other pipe, such as a password manager's `.env`, is none of ours. */
const OPENED_BY_GIT = [
  ...[".gitignore", ".gitattributes", ".gitmodules", ".mailmap"].map((name) => `*/${name}`),
  // A nested repository's git directory can have any name.
  ...["HEAD", "commondir", "packed-refs", "refs/heads/*"].map((name) => `*/${name}`),
  ...["config", "index", "refs/*"].map((name) => `*/.git/${name}`),
];

// Opening a pipe for writing lets a reader go on. It is moved first, so that the reader does not meet it again.
const RELEASE = `for pipe do
  chmod u+rw "$pipe"
  if mv "$pipe" "$pipe.$0"; then rm "$pipe.$0" 3<>"$pipe.$0"; elif test -p "$pipe"; then true 3<>"$pipe"; fi
done; true`;

/** The end of a `find` expression, which prints and removes the named pipes that it matches, and frees their readers. */
export const removingPipes = () => ["-type", "p", "-print", "-exec", "sh", "-c", RELEASE, randomUUID(), "{}", "+"];

/** Git was ended, since the nested repositories in these `folders` lead it to pipes that are not ours to release. */
export class Blocked {
  constructor(readonly folders: readonly string[]) {}
}

/** Each piece of work, and its folder. What one search finds is gone by the next, so it ends all that may wait there. */
const underWay = new Map<AbortController, string>();

/**
 * Does git's `work` in `cwd`, a folder that a task has written to. Git waits for ever on a named pipe that has the name
 * of one of its files. Searching first would slow every command, so only one that takes long sets off a search. That
 * removes the pipes in `cwd`. If a nested `.git` still leads to one, `work` is told to end its git.
 */
export async function despitePipes<T>(cwd: string, work: (signal: AbortSignal) => Promise<T>): Promise<T | Blocked> {
  const ending = new AbortController();
  let cancel: (() => void) | undefined;

  function find(expression: readonly string[], then: (output: string) => void): void {
    // It fails at a folder that it cannot read, which git cannot either.
    const search = execFile("find", [".", ...expression], { cwd }, (_, output) => cancel && then(output));
    cancel = () => search.kill();
  }

  function searchAfter(delayMs: number): void {
    const timer = setTimeout(() => {
      const names = OPENED_BY_GIT.flatMap((path) => ["-o", "-path", path]).slice(1);
      find(["(", ...names, ")", ...removingPipes()], (removed) =>
        find(["-name", ".git", "-prune", "-print0"], (found) => {
          const nested = fields(found).flatMap((path) => (path === "./.git" ? [] : join(cwd, path)));
          endBlockedBy(nested.filter(leadsToPipe).map(dirname));
          searchAfter(removed ? PATIENCE_MS : delayMs * BACK_OFF);
        }),
      );
    }, delayMs);
    cancel = () => clearTimeout(timer);
  }

  underWay.set(ending, cwd);
  searchAfter(PATIENCE_MS);
  try {
    return await work(ending.signal);
  } catch (error) {
    if (ending.signal.aborted) return ending.signal.reason;
    throw error;
  } finally {
    underWay.delete(ending);
    cancel?.();
    cancel = undefined;
  }
}

function endBlockedBy(folders: readonly string[]): void {
  for (const [ending, cwd] of underWay) {
    const own = folders.filter((folder) => folder.startsWith(`${cwd}/`));
    if (own.length > 0) ending.abort(new Blocked(own));
  }
}
