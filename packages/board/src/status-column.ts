import { STATUSES, type Status } from "./task.ts";

const ABSENT = "-";
const byteOf = (status: Status | undefined) => (status ?? ABSENT).charCodeAt(0);
const STATUS_OF = new Map(STATUSES.map((status) => [byteOf(status), status]));

/** Every task's status as its initial, by ordinal: enough to count and find tasks without loading them. */
export class StatusColumn {
  readonly counts: Record<Status, number>;
  #bytes: Buffer;

  constructor(initials = "", counts = { blocked: 0, pending: 0, running: 0, verifying: 0, completed: 0 }) {
    this.#bytes = Buffer.from(initials, "latin1");
    this.counts = counts;
  }

  get(ordinal: number): Status | undefined {
    return STATUS_OF.get(this.#bytes[ordinal] ?? 0);
  }

  set(ordinal: number, status: Status | undefined): void {
    const before = this.get(ordinal);
    if (before) this.counts[before]--;
    if (status) this.counts[status]++;
    if (ordinal >= this.#bytes.length) this.#bytes = Buffer.concat([this.#bytes, Buffer.alloc(ordinal + 1, ABSENT)]);
    this.#bytes[ordinal] = byteOf(status);
  }

  /** In ascending order. The search is the C library's, and stops at the last match. */
  find(status: Status): number[] {
    const found: number[] = [];
    for (let ordinal = -1; found.length < this.counts[status]; found.push(ordinal)) {
      ordinal = this.#bytes.indexOf(byteOf(status), ordinal + 1);
    }
    return found;
  }

  initials(length: number): string {
    return this.#bytes.toString("latin1", 0, length);
  }
}
