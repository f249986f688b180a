import { closeSync, openSync, writeFileSync } from "node:fs";
import { StreamMask } from "./mask.ts";

const TAIL_BYTES = 16 * 1024;
const STDOUT_BYTES = 1024 * 1024;
const DEFAULT_LIMIT = 256 * 1024 * 1024;

/** Where a process's output goes. */
export interface OutputOptions {
  /** The file that stdout and stderr are appended to. */
  log?: string;
  /** Gives stderr a file of its own; `null` keeps it out of `log`. */
  stderrLog?: string | null;
  /** Of both streams together. Default: 256 MiB. */
  maxOutputBytes?: number;
  /** Values that are masked before any output is stored or passed on. */
  secrets?: readonly string[];
  onStdout?: (chunk: Buffer) => void;
}

/** The last `limit` bytes of a stream. */
class Tail {
  readonly #limit: number;
  #chunks: Buffer[] = [];
  #size = 0;

  constructor(limit: number) {
    this.#limit = limit;
  }

  push(chunk: Buffer) {
    this.#size += chunk.length;
    this.#chunks.push(chunk);
    for (let first = this.#chunks[0]; first && this.#size - first.length >= this.#limit; first = this.#chunks[0]) {
      this.#size -= first.length;
      this.#chunks.shift();
    }
  }

  toString() {
    const bytes = Buffer.concat(this.#chunks);
    let start = Math.max(0, bytes.length - this.#limit);
    // Do not begin in the middle of a UTF-8 character.
    while (start > 0 && ((bytes[start] ?? 0) & 0xc0) === 0x80) start++;
    return bytes.toString("utf8", start);
  }
}

type Stream = "stdout" | "stderr";

/** Takes a process's output to disk and keeps only its end in memory. */
export class Output {
  readonly tails = { both: new Tail(TAIL_BYTES), stdout: new Tail(STDOUT_BYTES), stderr: new Tail(TAIL_BYTES) };
  readonly #masks: Record<Stream, StreamMask>;
  readonly #files: Partial<Record<Stream, number>>;
  readonly #onStdout: OutputOptions["onStdout"];
  #room: number;

  constructor({ log, stderrLog, maxOutputBytes = DEFAULT_LIMIT, secrets = [], onStdout }: OutputOptions) {
    const open = (path?: string | null) => (path ? openSync(path, "a", 0o600) : undefined);
    const stdout = open(log);
    this.#files = { stdout, stderr: stderrLog === undefined ? stdout : open(stderrLog) };
    this.#masks = { stdout: new StreamMask(secrets), stderr: new StreamMask(secrets) };
    this.#room = maxOutputBytes;
    this.#onStdout = onStdout;
  }

  get overflowed() {
    return this.#room < 0;
  }

  write(stream: Stream, chunk: Buffer) {
    if (this.overflowed) return;
    const fitting = chunk.length > this.#room ? chunk.subarray(0, this.#room) : chunk;
    this.#room -= chunk.length;
    this.#store(stream, this.#masks[stream].push(fitting));
  }

  flush() {
    for (const stream of ["stdout", "stderr"] as const) this.#store(stream, this.#masks[stream].flush());
  }

  close() {
    for (const file of new Set(Object.values(this.#files))) if (file !== undefined) closeSync(file);
  }

  #store(stream: Stream, chunk: Buffer) {
    if (chunk.length === 0) return;
    const file = this.#files[stream];
    // A blocking write is the back-pressure: nothing queues in memory, and the log is current when the owner dies.
    if (file !== undefined) writeFileSync(file, chunk);
    this.tails.both.push(chunk);
    this.tails[stream].push(chunk);
    if (stream === "stdout") this.#onStdout?.(chunk);
  }
}
