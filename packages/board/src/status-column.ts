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

  /** Whether there is a task here, with this status if one is given. */
  matches(ordinal: number, status?: Status): boolean {
    return status ? this.#bytes[ordinal] === byteOf(status) : this.get(ordinal) !== undefined;
  }

  /** The ordinals that match, ascending. The C library skips the stretches that lack the status. */
  find(status?: Status): number[] {
    const found: number[] = [];
    for (let ordinal = 1; ordinal > 0 && ordinal < this.#bytes.length; ) {
      if (this.matches(ordinal, status)) found.push(ordinal++);
      else ordinal = status ? this.#bytes.indexOf(byteOf(status), ordinal) : ordinal + 1;
    }
    return found;
  }

  initials(length: number): string {
    return this.#bytes.toString("latin1", 0, length);
  }
}
