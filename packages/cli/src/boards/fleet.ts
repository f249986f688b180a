import { type Config, InputError, type Project } from "@aw/engine";
import {
  chooseFleet,
  type FleetChoice,
  type FleetFlags,
  fleetOptions,
  placesOf,
  rememberedFleet,
  rememberFleet,
  rootOf,
} from "@aw/engine/fleet";
import { oneLine } from "../print/terminal.ts";

const PACKAGE = "@aw/temporal";

type Temporal = typeof import("@aw/temporal");

/** Calls on the optional package. */
export async function withTemporal<T>(use: (temporal: Temporal) => Promise<T>): Promise<T> {
  const temporal: Temporal = await import(PACKAGE).catch((error) => {
    if (error.code !== "ERR_MODULE_NOT_FOUND") throw error;
    const cure = `Install it beside aw: npm install -g ${PACKAGE}. In a checkout of aw: npm run build`;
    // What is missing may be a part of it.
    const fault = error.message.includes(`'${PACKAGE}'`) ? "is not installed" : `cannot be loaded (${error.message})`;
    throw new InputError("NOT_FOUND", `A worker fleet needs the package ${PACKAGE}, which ${fault}. ${cure}`);
  });
  return await use(temporal);
}

interface Board {
  readonly project: Project;
  readonly config: Config;
  readonly board: string;
}

/** The runner for `aw run`. Undefined for this machine. */
export async function runnerFor(board: Board, flags: FleetFlags & { fresh?: boolean; dryRun?: boolean }) {
  const choice = chooseFleet({ ...board, fresh: flags.fresh }, flags);
  const connected = choice && (await connect(board, choice));
  if (!flags.dryRun) rememberFleet(placesOf(board.project, board.board), connected?.choice, flags);
  if (connected) console.error(`Tasks run on the fleet at ${connected.runner.fleet}.`);
  return connected?.runner;
}

/** The runner with which the board was last run. Undefined for this machine. */
export async function lastRunnerOf(given: Board) {
  // A team's board uses its root's.
  const board = { ...given, board: rootOf(given.board) ?? given.board };
  const choice = rememberedFleet(placesOf(board.project, board.board));
  return choice && (await connect(board, choice)).runner;
}

async function connect({ project, config, board }: Board, choice: FleetChoice) {
  const options = fleetOptions(choice, config, project.env);
  const { scratch } = placesOf(project, board);
  const onDelay = (delay: string) => console.error(oneLine(delay));
  const runner = await withTemporal(({ TemporalRunner }) => TemporalRunner.connect({ ...options, scratch, onDelay }));
  // A path must mean the same from any folder.
  return { runner, choice: { ...choice, remote: choice.remote && options.remote } };
}
