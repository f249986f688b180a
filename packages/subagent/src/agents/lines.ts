/** Twice the longest prompt. A longer line goes to the log and is not parsed. */
const LONGEST_LINE_BYTES = 16 * 1024 * 1024;
const NEWLINE = 0x0a;

/** Cuts a stream into lines in bounded memory. */
export class Lines {
  readonly #onLine: (line: string) => void;
  #pieces: Buffer[] = [];
  #size = 0;

  constructor(onLine: (line: string) => void) {
    this.#onLine = onLine;
  }

  push(chunk: Buffer) {
    const first = chunk.indexOf(NEWLINE);
    if (first === -1) return this.#hold(chunk);
    this.#hold(chunk.subarray(0, first));
    this.flush();
    const last = chunk.lastIndexOf(NEWLINE);
    if (last > first) for (const line of chunk.toString("utf8", first + 1, last).split("\n")) this.#onLine(line);
    this.#hold(chunk.subarray(last + 1));
  }

  /** Ends the current line. */
  flush() {
    const line = Buffer.concat(this.#pieces).toString();
    this.#pieces = [];
    this.#size = 0;
    if (line) this.#onLine(line);
  }

  #hold(piece: Buffer) {
    this.#size += piece.length;
    if (this.#size > LONGEST_LINE_BYTES) this.#pieces = [];
    else this.#pieces.push(piece);
  }
}
