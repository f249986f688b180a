import { randomUUID } from "node:crypto";
import { chmodSync, chownSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

// Not `atomically`: loading it hooks the process's signals, and it takes a write that a full disk cut short for whole.

/** How a file is replaced. */
export interface Replacement {
  readonly mode?: number;
  /** Whether the content is on the disk before it takes the name. True by default. */
  readonly flush?: boolean;
  /** Where it is written first, on the same file system. By default a new name beside the file. */
  readonly draft?: string;
}

/** Gives `path` all of `content`, or leaves it as it was. A link in its place is replaced, not followed. */
export function replaceFile(path: string, content: string | Uint8Array, options: Replacement = {}): void {
  const { mode, flush = true, draft = draftBeside(path) } = options;
  publish(draft, path, () => writeFileSync(draft, content, { mode, flush }));
}

/**
 * As {@link replaceFile}, for a file that a person may keep: it makes the folder, writes through a link, and keeps the
 * owner of a file that exists, and its mode unless one is given.
 */
export function saveFile(path: string, content: string | Uint8Array, options: Pick<Replacement, "mode"> = {}): void {
  const old = statSync(path, { throwIfNoEntry: false });
  const file = old ? realpathSync(path) : path;
  const [draft, mode] = [draftBeside(file), options.mode ?? old?.mode];
  mkdirSync(dirname(file), { recursive: true });
  publish(draft, file, () => {
    writeFileSync(draft, content, { mode, flush: true });
    // The umask has had its say in the mode, and only root may give a file away.
    if (mode !== undefined) chmodSync(draft, mode);
    if (old && process.geteuid?.() === 0) chownSync(draft, old.uid, old.gid);
  });
}

const draftBeside = (path: string) => join(dirname(path), `.aw-${randomUUID()}`);

function publish(draft: string, path: string, write: () => void): void {
  try {
    write();
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}
