import { createHash, randomUUID } from "node:crypto";
import { closeSync, existsSync, fsync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { deflateSync } from "node:zlib";
import { GitError } from "../git/error.ts";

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
    return { id: createHash(this.algorithm).update(bytes).digest("hex"), bytes };
  }

  /** Syncs them all at once. Only then do they get their names, in the order given, so list parts before wholes. */
  async write(objects: readonly GitObject[]): Promise<void> {
    const drafts = objects.map(({ id, bytes }) => {
      const folder = join(this.dir, id.slice(0, 2));
      // `git gc` knows this prefix, and removes what a crash has left.
      return { bytes, draft: join(folder, `tmp_obj_${randomUUID()}`), file: join(folder, id.slice(2)) };
    });
    const written = await Promise.allSettled(drafts.map(({ draft, bytes }) => writeSynced(draft, bytes)));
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

async function writeSynced(path: string, bytes: Buffer): Promise<void> {
  const file = create(path);
  try {
    writeFileSync(file, deflateSync(bytes, { ...FAST, chunkSize: bytes.length + ROOM_BYTES }));
    await flush(file);
  } finally {
    closeSync(file);
  }
}

// `git gc` removes an empty folder at any moment.
function create(path: string, triesLeft = 3): number {
  try {
    if (!existsSync(dirname(path))) mkdirSync(dirname(path));
    return openSync(path, "wx", 0o444);
  } catch (error) {
    const isRace = ["ENOENT", "EEXIST"].includes((error as NodeJS.ErrnoException).code ?? "");
    if (isRace && triesLeft > 0) return create(path, triesLeft - 1);
    throw error;
  }
}
