import { closeSync, createReadStream, mkdirSync, openSync, readSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { readPlainFile } from "@aw/evidence";
import { extract, type Pack, pack } from "tar-stream";

const CHUNK_BYTES = 2 ** 20;
const MAGIC = { at: 257, text: "ustar" };

export function hasTarMagic(file: string): boolean {
  const [descriptor, bytes] = [openSync(file, "r"), Buffer.alloc(MAGIC.text.length)];
  try {
    readSync(descriptor, bytes, { position: MAGIC.at });
  } finally {
    closeSync(descriptor);
  }
  return bytes.toString() === MAGIC.text;
}

/** The name and the bytes of a tar's first file, if that is no larger than `limit`. */
export async function firstOfTar(file: string, limit: number): Promise<{ name: string; bytes: Buffer } | undefined> {
  const tar = extract();
  async function take() {
    for await (const entry of tar) {
      const { name, size = 0 } = entry.header;
      return size <= limit ? { name, bytes: await buffer(entry) } : undefined;
    }
  }
  // Leaving early fails the pipeline, and what is no tar fails both.
  const [taken] = await Promise.allSettled([take(), pipeline(createReadStream(file), tar)]);
  return taken.status === "fulfilled" ? taken.value : undefined;
}

export interface TarEntry {
  readonly name: string;
  /** Its bytes, or the path of a file that has them. */
  readonly content: Buffer | string;
  readonly isExecutable?: boolean;
}

/**
 * A tar of files in the order given, with no time and no owner, so that it depends on nothing but their names and
 * bytes. It comes in chunks of about a mebibyte, since most files are far too small to be worth a write each.
 */
export async function* tarOf(entries: readonly TarEntry[]): AsyncGenerator<Buffer> {
  const tar = pack();
  fill(tar, entries).catch((error) => tar.destroy(error));
  let [chunks, size]: [Buffer[], number] = [[], 0];
  for await (const chunk of tar) {
    chunks.push(chunk);
    size += chunk.length;
    if (size < CHUNK_BYTES) continue;
    yield Buffer.concat(chunks);
    [chunks, size] = [[], 0];
  }
  yield Buffer.concat(chunks);
}

async function fill(tar: Pack, entries: readonly TarEntry[]): Promise<void> {
  for (const { name, content, isExecutable } of entries) {
    const header = { name, mode: isExecutable ? 0o755 : 0o644, mtime: new Date(0), uid: 0, gid: 0 };
    const whole = typeof content === "string" ? readPlainFile(content, CHUNK_BYTES) : content;
    if (typeof whole === "string") {
      const entry = tar.entry({ ...header, size: statSync(content).size });
      await pipeline(createReadStream(content, { highWaterMark: CHUNK_BYTES }), entry);
    } else
      await new Promise<void>((done, fail) =>
        tar.entry(header, whole, (error) => (error ? fail(error) : done())).on("error", fail),
      );
  }
  tar.finalize();
}

/** Puts the plain files of a stranger's tar in the empty folder `dir`. Returns what is wrong with it, if anything is. */
export async function unpackTar(file: string, dir: string): Promise<string | undefined> {
  const tar = extract();
  async function drain(): Promise<void> {
    let folder = dir;
    for await (const entry of tar) {
      const { name, type } = entry.header;
      if (type !== "file") throw new Error(`${name} is not a plain file`);
      if (name.split("/").some((part) => ["", ".", ".."].includes(part)))
        throw new Error(`${name} is not a path inside it`);
      const path = join(dir, name);
      if (dirname(path) !== folder) mkdirSync(dirname(path), { recursive: true });
      folder = dirname(path);
      const descriptor = openSync(path, "wx");
      try {
        for await (const chunk of entry) writeFileSync(descriptor, chunk);
      } finally {
        closeSync(descriptor);
      }
    }
  }
  const source = createReadStream(file, { highWaterMark: CHUNK_BYTES });
  const [drained, read] = await Promise.allSettled([drain(), pipeline(source, tar)]);
  const error = [drained, read].find((result) => result.status === "rejected")?.reason;
  if (error?.code === "ENOSPC") throw error;
  return error?.message.replace(`${dir}/`, "");
}
