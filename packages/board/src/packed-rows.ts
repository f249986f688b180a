const SEPARATOR = ",\n";
/** Parsing many small rows in one call is faster than parsing each. */
const RUN_BYTES = 32 * 1024;

/** JSON values side by side in one buffer, each parsed only when it is asked for. */
export class PackedRows<Row> {
  readonly bytes: Buffer;
  /** Where each row ends. An absent row is empty. */
  readonly ends: readonly number[];

  constructor(bytes: Buffer = Buffer.alloc(0), ends: readonly number[] = []) {
    this.bytes = bytes;
    this.ends = ends;
  }

  /** The row at `first`, which must be present, and some of the rows right after it that are `wanted` too. */
  from(first: number, wanted: (index: number) => boolean): Row[] {
    const start = this.#start(first);
    let end = first + 1;
    while (this.#start(end) - start < RUN_BYTES && wanted(end)) end++;
    return JSON.parse(`[${this.bytes.toString("utf8", start, this.#start(end) - SEPARATOR.length)}]`);
  }

  /** A copy with `length` rows, in which those at `changed` come from `rowAt`. The others are not parsed. */
  with(length: number, changed: ReadonlySet<number>, rowAt: (index: number) => Row | undefined): PackedRows<Row> {
    const texts = new Map<number, string>();
    const ends: number[] = [];
    let size = 0;
    for (let index = 0; index < length; index++) {
      if (changed.has(index)) {
        const row = rowAt(index);
        const text = row === undefined ? "" : `${JSON.stringify(row)}${SEPARATOR}`;
        texts.set(index, text);
        size += Buffer.byteLength(text);
      } else size += this.#start(index + 1) - this.#start(index);
      ends.push(size);
    }

    const bytes = Buffer.allocUnsafe(size);
    let [written, kept] = [0, 0];
    for (const [index, text] of texts) {
      if (kept < index) written += this.bytes.copy(bytes, written, this.#start(kept), this.#start(index));
      written += bytes.write(text, written);
      kept = index + 1;
    }
    this.bytes.copy(bytes, written, this.#start(kept), this.#start(length));
    return new PackedRows(bytes, ends);
  }

  #start(index: number): number {
    return index === 0 ? 0 : (this.ends[index - 1] ?? this.bytes.length);
  }
}
