import {
  allBoards,
  boardCalled,
  findBoard,
  findPhase,
  findTask,
  homeOf,
  InputError,
  type Project,
  type Reading,
} from "@aw/engine";
import { stopJob } from "@aw/engine/jobs";
import { type RequestFlags, request } from "../boards/request.ts";
import { EXIT } from "../exit.ts";
import { printJob } from "../print/job.ts";
import { projectHere } from "../process/here.ts";
import { jobOr } from "../targets/job-or.ts";

export async function stop(
  id: string | undefined,
  flags: RequestFlags & { hold?: boolean; turn?: boolean; phase?: string },
): Promise<number> {
  const { hold, turn, board, phase } = flags;
  if (phase !== undefined) {
    if (id ?? turn)
      throw new InputError("INVALID_ARGUMENT", "--phase takes no task and no --turn. For a board, add --board.");
    const reading = findPhase(await projectHere(), phase, board, { isAhead: hold });
    await request(reading, { action: "stop", task: phase, isPhase: true, ...(hold && { hold }) }, flags);
    return EXIT.done;
  }
  if (turn && id === undefined) throw new InputError("INVALID_ARGUMENT", "--turn needs a task or a job. Name one.");
  if (turn && id !== undefined) return (await import("./steer.ts")).interruptTurn(id, flags);
  const target = await jobOr(id, flags, (project) => {
    const whole = id === undefined ? runningBoard(project, board) : board ? undefined : boardCalled(project, id);
    return whole ? { reading: whole, name: undefined } : findTask(project, id ?? "", board);
  });
  if (target.job) {
    printJob(await stopJob(homeOf(process.env), target.job.id, { hold }), flags);
    return EXIT.done;
  }
  const { reading, name } = target.found;
  if (hold && name === undefined) {
    throw new InputError(
      "INVALID_ARGUMENT",
      '--hold needs a task or a job. A stopped board waits for "aw run" anyway.',
    );
  }
  if (!reading.isEngineAlive) console.error(`The board "${reading.places.name}" is not running.`);
  await request(reading, { action: "stop", task: name, ...(hold && { hold }) }, flags);
  return EXIT.done;
}

function runningBoard(project: Project, name: string | undefined): Reading {
  const running = name ? [] : allBoards(project).filter(({ isEngineAlive }) => isEngineAlive);
  if (running.length <= 1) return running[0] ?? findBoard(project, name);
  const names = running.map(({ places }) => places.name);
  throw new InputError("AMBIGUOUS", `Several boards are running: ${names.join(", ")}. Name one: aw stop ${names[0]}`);
}
