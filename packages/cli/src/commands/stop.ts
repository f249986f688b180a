import {
  allBoards,
  boardCalled,
  findBoard,
  findProject,
  findTask,
  InputError,
  type Project,
  type Reading,
} from "@aw/engine";
import { EXIT } from "../exit.ts";
import { type RequestFlags, request } from "../request.ts";

export async function stop(id: string | undefined, flags: RequestFlags): Promise<number> {
  const project = await findProject(process.cwd(), process.env);
  const whole =
    id === undefined ? runningBoard(project, flags.board) : flags.board ? undefined : boardCalled(project, id);
  const { reading, name } = whole ? { reading: whole, name: undefined } : findTask(project, id ?? "", flags.board);
  if (!reading.isEngineAlive) console.error(`The board "${reading.places.name}" is not running.`);
  await request(reading, { action: "stop", task: name }, flags);
  return EXIT.done;
}

function runningBoard(project: Project, name: string | undefined): Reading {
  const running = name ? [] : allBoards(project).filter(({ isEngineAlive }) => isEngineAlive);
  if (running.length <= 1) return running[0] ?? findBoard(project, name);
  const names = running.map(({ places }) => places.name);
  throw new InputError("AMBIGUOUS", `Several boards are running: ${names.join(", ")}. Name one: aw stop ${names[0]}`);
}
