import { once } from "node:events";
import {
  boardEvents,
  findBoard,
  findTaskOrBoard,
  homeOf,
  InputError,
  inspectionLogs,
  type TaskLogText,
  taskLogs,
  whyNoAttempt,
} from "@aw/engine";
import { jobLogs } from "@aw/engine/jobs";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { eventJson } from "../print/event-json.ts";
import { eventPrinter } from "../print/events.ts";
import { snakeCased } from "../print/snake-case.ts";
import { oneLine, paint, plain, print, printJson } from "../print/terminal.ts";
import { short } from "../print/words.ts";
import { projectHere } from "../process/here.ts";
import { jobOr } from "../targets/job-or.ts";

interface LogsFlags extends Flags {
  readonly follow?: boolean;
  readonly board?: string;
  readonly checks?: boolean;
}

export async function logs(
  id: string | undefined,
  { json, follow = false, board, checks }: LogsFlags,
): Promise<number> {
  if (checks && follow)
    throw new InputError("INVALID_ARGUMENT", "--checks shows what has been printed so far. Leave out -f.");
  if (checks) return checkLogs(id ?? board, json);
  const target = await jobOr(id, { board }, (project) => findTaskOrBoard(project, id, board));
  // Following gives one JSON value a line. Otherwise there is one value in all.
  const gathered: unknown[] = [];
  const emit = follow ? printJson : (item: unknown) => void gathered.push(item);

  async function show(source: Source, owner: object) {
    if (json) for await (const piece of source.pieces) emit(snakeCased(piece));
    else await printLogs(source);
    return { ...owner, logs: gathered };
  }

  let whole: object;
  if (target.job) {
    const { id: name } = target.job;
    whole = await show({ name, pieces: jobLogs(homeOf(process.env), name, follow) }, { job: name });
  } else if ("task" in target.found) {
    const { name, attempt, reading } = target.found;
    const owner = { board: reading.places.name, task: name };
    const absence = attempt ? undefined : whyNoAttempt(target.found);
    whole = await show({ name, absence, pieces: taskLogs(target.found, follow) }, owner);
  } else {
    await boardEvents(target.found, follow, json ? (record) => emit(eventJson(record)) : eventPrinter(process.stdout));
    whole = { board: target.found.places.name, events: gathered };
  }

  if (json && !follow) printJson(whole);
  return EXIT.done;
}

async function checkLogs(board: string | undefined, json: boolean | undefined): Promise<number> {
  const reading = findBoard(await projectHere(), board);
  const pieces = inspectionLogs(reading);
  if (json) {
    const logs = [];
    for await (const piece of pieces) logs.push(snakeCased(piece));
    printJson({ board: reading.places.name, logs });
  } else if (!(await printPieces(pieces, ({ commit, title }) => `${short(commit)}, ${title}`))) {
    console.error("No check has printed anything on the base or the finished tip.");
  }
  return EXIT.done;
}

/** The output of a task or a job. */
interface Source {
  readonly name: string;
  /** Why there is no run to show. */
  readonly absence?: string;
  readonly pieces: AsyncIterable<Omit<TaskLogText, "isRecheck" | "isReview"> & Partial<TaskLogText>>;
}

async function printLogs({ name, absence, pieces }: Source): Promise<void> {
  const hasPrinted = await printPieces(
    pieces,
    ({ attempt, title, isRecheck, isReview }) =>
      `${name}, attempt ${attempt}, ${isReview ? "reviewer's " : ""}${title}${isRecheck ? " on the new tip" : ""}`,
  );
  if (!hasPrinted) console.error(oneLine(absence ?? `"${name}" has printed nothing.`));
}

/** Says whether there was anything to print. */
async function printPieces<Piece extends { text: string }>(
  pieces: AsyncIterable<Piece>,
  titleOf: (piece: Piece) => string,
) {
  let [heading, endsLine] = ["", true];
  for await (const piece of pieces) {
    if (!process.stdout.writable) return true;
    const next = `── ${oneLine(titleOf(piece))}`;
    if (next !== heading) print(`${endsLine ? "" : "\n"}${paint("dim", next)}`);
    [heading, endsLine] = [next, piece.text.endsWith("\n")];
    // A reader that leaves fails the wait, and the test above then ends the loop.
    if (!process.stdout.write(plain(piece.text))) await Promise.allSettled([once(process.stdout, "drain")]);
  }
  if (!endsLine) print("");
  return heading !== "";
}
