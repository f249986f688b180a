import { closeSync, constants, openSync, readdirSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Diary } from "../kinds/adapter.ts";
import { eventsIn } from "../kinds/index.ts";
import type { AgentEvent } from "./activity.ts";
import { Lines } from "./lines.ts";

/** Far less than a model takes to answer. */
const EVERY_MS = 100;
const CHUNK_BYTES = 1024 * 1024;
/** The agent can write these files, so one look must end however fast they grow. */
const CHUNKS_AT_ONCE = 32;

/** Follows the files in which an agent records its model calls, from where earlier runs left them. */
export class Tally {
  readonly #files = new Map<string, { offset: number; lines: Lines }>();
  readonly #chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  readonly #timer = setInterval(() => this.look(), EVERY_MS).unref();

  constructor(
    private readonly diary: Diary,
    private readonly onEvent: (event: AgentEvent) => void,
  ) {
    for (const path of this.#paths()) this.#follow(path, statSync(path).size);
  }

  look(): void {
    for (const path of this.#paths()) unlessGone(() => this.#catchUp(path));
  }

  [Symbol.dispose]() {
    clearInterval(this.#timer);
  }

  #paths = () => filesUnder(this.diary.folder).filter((path) => this.diary.files.test(path));

  #follow(path: string, offset: number) {
    const read = this.diary.readerOf(path);
    const file = { offset, lines: new Lines((line) => eventsIn({ read }, line).forEach(this.onEvent)) };
    this.#files.set(path, file);
    return file;
  }

  #catchUp(path: string): void {
    const file = this.#files.get(path) ?? this.#follow(path, 0);
    const fd = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    try {
      for (let chunks = 0; chunks < CHUNKS_AT_ONCE; chunks++) {
        const size = readSync(fd, this.#chunk, 0, CHUNK_BYTES, file.offset);
        if (size === 0) return;
        file.offset += size;
        file.lines.push(Buffer.from(this.#chunk.subarray(0, size)));
      }
    } finally {
      closeSync(fd);
    }
  }
}

function filesUnder(folder: string): string[] {
  return (unlessGone(() => readdirSync(folder, { withFileTypes: true })) ?? []).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? filesUnder(path) : entry.isFile() ? path : [];
  });
}

/** The agent may remove or replace any of it at any moment. */
function unlessGone<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (error instanceof Error && "syscall" in error) return undefined;
    throw error;
  }
}
