import { existsSync } from "node:fs";
import { join } from "node:path";
import type { BoardLocation } from "@aw/board";
import { InputError } from "../input/error.ts";
import type { Places } from "./places.ts";
import type { Progress } from "./progress.ts";

/** Where the tasks of an opened board are. A missing log is an error, never an empty board. */
export function taskLogOf(places: Places, { opened }: Progress): BoardLocation {
  const file = join(places.tasks, `${opened.board}.jsonl`);
  if (existsSync(file)) return { dir: places.tasks, session: opened.board };
  const cure = 'Restore it, or start over with "aw run --fresh".';
  throw new InputError("JOURNAL_MISSING", `The journal ${file} of the board "${places.name}" is missing. ${cure}`);
}
