import { boardNames, everyTask, homeOf, readBoard, statusOf } from "@aw/engine/status";
import { projectHere } from "../process/here.ts";
import type { Slot, Suggestion } from "./suggest.ts";

/** Old boards are seldom meant, and each takes a read of its journals. */
const RECENT_BOARDS = 8;
const RECENT_JOBS = 30;

const config = async () => (await import("@aw/engine/config")).loadConfig(homeOf(process.env).configFile);
const called = (about: string) => (word: string) => ({ word, about });

const SOURCES: Record<string, (slot: Slot) => Promise<Suggestion[]>> = {
  board: async () => boardNames(await projectHere()).map(called("board")),
  async task({ board }) {
    const here = await projectHere();
    const names = boardNames(here).filter((name) => board === undefined || name === board);
    const readings = names.slice(0, RECENT_BOARDS).flatMap((name) => readBoard(here, name) ?? []);
    const statuses = await Promise.all(readings.map(statusOf));
    return statuses.flatMap(({ board, tasks }) =>
      everyTask(tasks).map(({ id, phase }) => ({ word: id, about: `${phase.replace("_", " ")}, on ${board}` })),
    );
  },
  async job() {
    const jobs = (await import("@aw/engine/jobs")).allJobs(homeOf(process.env));
    return jobs.slice(-RECENT_JOBS).map(({ id, tags }) => ({ word: tags.label ?? id, about: "job" }));
  },
  agent: async () => Object.keys((await config()).agents).map(called("agent")),
  provider: async () => Object.keys((await config()).providers).map(called("provider")),
};

export const takesFiles = ({ kinds }: Slot) =>
  kinds.some((kind) => /(^|-)(files?|path|dir|folder|plan|script|pack|archive|evaluations?)$/.test(kind));

/** The names that fit a slot. What cannot be read, such as boards outside a repository, just has none. */
export async function namesFor(slot: Slot): Promise<Suggestion[]> {
  const found = await Promise.allSettled(
    slot.kinds.filter((kind) => Object.hasOwn(SOURCES, kind)).map((kind) => SOURCES[kind]?.(slot)),
  );
  return found.flatMap((one) => (one.status === "fulfilled" && one.value) || []);
}
