import { hash, randomUUID } from "node:crypto";
import {
  closeSync,
  existsSync,
  fsync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { deflateSync } from "node:zlib";
import { GitError } from "../git/error.ts";
import { unlessRefused } from "../git/refusals.ts";

const flush = promisify(fsync);

/** For zlib's framing. Its default buffer of 16 KiB takes longer to get than a small object does to compress. */
const ROOM_BYTES = 256;
/** Likewise its default window of 32 KiB, which it clears for each object. */
const FAST = { level: 1, windowBits: 12 };

// Any other extension may change how objects are stored.
const KNOWN_EXTENSIONS = /^extensions\.(objectformat|refstorage|worktreeconfig|partialclone|preciousobjects)$/;

/** An object with its header, as git hashes it. */
export interface GitObject {
  readonly id: string;
  readonly bytes: Buffer;
}

/** Writes objects into a repository as git would, with no process. */
export class LooseObjects {
  constructor(
    private readonly dir: string,
    readonly algorithm: string,
  ) {}

  /** Undefined if the repository's settings ask for more than plain files with the usual modes. */
  static of(commonDir: string, settings: ReadonlyMap<string, string>): LooseObjects | undefined {
    const isSpecial = (key: string) =>
      key === "core.sharedrepository" || (key.startsWith("extensions.") && !KNOWN_EXTENSIONS.test(key));
    if ([...settings.keys()].some(isSpecial)) return undefined;
    return new LooseObjects(join(commonDir, "objects"), settings.get("extensions.objectformat") ?? "sha1");
  }

  make(type: "blob" | "tree" | "commit", body: Buffer): GitObject {
    const bytes = Buffer.concat([Buffer.from(`${type} ${body.length}\0`), body]);
    return { id: hash(this.algorithm, bytes), bytes };
  }

  /** Whether the object has a file of its own. */
  has(id: string): boolean {
    return /^[0-9a-f]{40,64}$/.test(id) && existsSync(join(this.dir, id.slice(0, 2), id.slice(2)));
  }

  /** A synced file, to link to from elsewhere in the git directory. Disposing of it removes this name. */
  async draft(text: string): Promise<{ readonly path: string } & Disposable> {
    const path = draftIn(this.dir);
    const remove = () => void unlessRefused(() => unlinkSync(path));
    await writeSynced(path, Buffer.from(text), 0o666).catch((error) => {
      remove();
      throw error;
    });
    return { path, [Symbol.dispose]: remove };
  }

  /** Syncs them all at once. Only then do they get their names, in the order given, so list parts before wholes. */
  async write(objects: readonly GitObject[]): Promise<void> {
    const drafts = objects.map(({ id, bytes }) => {
      const folder = join(this.dir, id.slice(0, 2));
      return { bytes, draft: draftIn(folder), file: join(folder, id.slice(2)) };
    });
    const written = await Promise.allSettled(
      drafts.map(({ draft, bytes }) => writeSynced(draft, packed(bytes), 0o444)),
    );
    try {
      for (const result of written) if (result.status === "rejected") throw result.reason;
      // One that is there already is replaced by its equal, whose new time keeps it from a `git gc` under way.
      for (const { draft, file } of drafts) renameSync(draft, file);
    } catch (error) {
      for (const { draft } of drafts) if (existsSync(draft)) rmSync(draft);
      throw new GitError("GIT_FAILED", `Cannot write an object in ${this.dir}: ${(error as Error).message}`);
    }
  }
}

// `git gc` knows this prefix, and removes what a crash has left.
const draftIn = (folder: string) => join(folder, `tmp_obj_${randomUUID()}`);

const packed = (bytes: Buffer) => deflateSync(bytes, { ...FAST, chunkSize: bytes.length + ROOM_BYTES });

async function writeSynced(path: string, bytes: Buffer, mode: number): Promise<void> {
  const file = create(path, mode);
  try {
    writeFileSync(file, bytes);
    await flush(file);
  } finally {
    closeSync(file);
  }
}

// `git gc` removes an empty folder at any moment.
function create(path: string, mode: number, triesLeft = 3): number {
  try {
    if (!existsSync(dirname(path))) mkdirSync(dirname(path));
    return openSync(path, "wx", mode);
  } catch (error) {
    const isRace = ["ENOENT", "EEXIST"].includes((error as NodeJS.ErrnoException).code ?? "");
    if (isRace && triesLeft > 0) return create(path, mode, triesLeft - 1);
    throw error;
  }
}
