import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { PRIVATE_FILE, readAt } from "./disk.ts";

/**
 * Lets a long journal open without parsing its history. The snapshot is a cache in `<path>.snapshot`: it is used only
 * if it and the bytes that it stands for match their checksums, and deleting it loses nothing.
 */
export interface Snapshots {
  /** Names the encoding. A snapshot in another one is ignored. */
  format: string;
  /** The state after every record so far. If it throws, this snapshot is skipped. */
  save(): Uint8Array;
  /** Takes the place of the first records. Called at most once, before any of the others. */
  restore(state: Uint8Array): void;
}

/** A place between two appends, with the CRC-32 of all that is before it. */
export interface Position {
  offset: number;
  lines: number;
  checksum: number;
}

interface Header {
  schema: string;
  format: string;
  position: Position;
  checksum: number;
}

const SCHEMA = "aw.journal-snapshot/1";
const CHECKSUM_CHUNK = 256 * 1024;

const snapshotOf = (path: string) => `${path}.snapshot`;

// Loaded on use, so that a journal without snapshots does not pay for zlib.
export const crc32 = (bytes: Uint8Array, seed = 0) => process.getBuiltinModule("node:zlib").crc32(bytes, seed);

const checksumOf = (position: Position, state: Uint8Array) =>
  crc32(state, crc32(Buffer.from(JSON.stringify(position))));

/**
 * Returns the state's size, or 0 if it could not be saved. The caller holds the exclusive lock. Nothing is synced,
 * since a torn snapshot fails its checksum.
 */
export function writeSnapshot(path: string, position: Position, snapshots: Snapshots): number {
  const draft = `${snapshotOf(path)}.tmp`;
  try {
    const state = snapshots.save();
    const header: Header = {
      schema: SCHEMA,
      format: snapshots.format,
      position,
      checksum: checksumOf(position, state),
    };
    writeFileSync(draft, `${JSON.stringify(header)}\n`, { mode: PRIVATE_FILE });
    writeFileSync(draft, state, { flag: "a" });
    renameSync(draft, snapshotOf(path));
    return state.length;
  } catch {
    // A cache that cannot be made must not fail a write that is already durable.
    rmSync(draft, { force: true });
    return 0;
  }
}

/** The snapshot of the journal open at `fd`, if there is one that can be trusted. */
export function readSnapshot(path: string, fd: number, format: string) {
  try {
    const bytes = readFileSync(snapshotOf(path));
    const stateStart = bytes.indexOf("\n") + 1;
    const header: Header = JSON.parse(bytes.toString("utf8", 0, stateStart));
    const state = bytes.subarray(stateStart);
    const isIntact =
      header.schema === SCHEMA && header.format === format && header.checksum === checksumOf(header.position, state);
    return isIntact && startsWith(fd, header.position) ? { position: header.position, state } : undefined;
  } catch {
    // Missing or unreadable: the journal itself has everything.
    return undefined;
  }
}

// Reading every covered byte costs far less than parsing it, and means that a snapshot never hides damage.
function startsWith(fd: number, { offset, checksum }: Position): boolean {
  const buffer = Buffer.allocUnsafe(CHECKSUM_CHUNK);
  let actual = 0;
  for (let at = 0; at < offset; ) {
    const chunk = readAt(fd, buffer.subarray(0, offset - at), at);
    if (chunk.length === 0) return false;
    actual = crc32(chunk, actual);
    at += chunk.length;
  }
  return actual === checksum;
}
