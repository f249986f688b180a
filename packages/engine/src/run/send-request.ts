import { Board } from "@aw/board";
import { isLocked } from "@aw/journal";
import { newId, type Runner } from "@aw/runner";
import { InputError } from "../input/error.ts";
import { Engine, type Seat } from "../loop/engine.ts";
import { stopInFlight } from "../loop/in-flight.ts";
import { awaitLock } from "../loop/lock.ts";
import { refuseLostSandbox, sandboxOnOffer } from "../loop/sandboxing.ts";
import { readBoard, readHistory } from "../status/read.ts";
import { deliveredReceipt } from "../store/delegation.ts";
import { inFlight } from "../store/in-flight.ts";
import { Ledger } from "../store/ledger.ts";
import { type Project, placesOf } from "../store/places.ts";
import type { Progress } from "../store/progress.ts";
import type { RecordOf, Request } from "../store/records.ts";
import { taskLogOf } from "../store/task-log.ts";
import { nameOf, type Payload, parentOf, specOf, withDependents } from "../store/tasks.ts";
import { noteSurroundings } from "../suites/surroundings.ts";
import { rootOf } from "../teams/names.ts";
import { withGuardedListener } from "./listener.ts";
import type { Ending, RunOptions } from "./run-plan.ts";

export interface RequestOptions extends Pick<RunOptions, "project" | "config" | "signal" | "onEvent"> {
  /** Who asks. */
  readonly by: string;
  /** With no engine alive: whether to run a retried task and its dependents here. */
  readonly runRetried?: boolean;
  /** With no engine alive: gives the board's fleet, if it has one, for a request that starts or stops work. */
  readonly connect?: () => Promise<(Runner & AsyncDisposable) | undefined>;
}

/** `handed-over`: a live engine took the request. Otherwise this process served it, and that is how it ended. */
export type Served = "handed-over" | Ending;

/**
 * Has the board's engine carry out a request, and resolves once it has. With no engine alive, this process takes the
 * lock and serves the request alone. A request that does not apply throws an `InputError`.
 */
export async function sendRequest(board: string, asks: Request, options: RequestOptions): Promise<Served> {
  const { project, config, by, signal } = options;
  const places = placesOf(project, board);
  await using ledger = await Ledger.open(places.ledger);
  const request = newId();
  let reply: RecordOf<"reply"> | undefined;
  using _listening = ledger.listen((record) => {
    if (record.type === "reply" && record.request === request) reply = record;
  });
  if (asks.action === "stop" && !isLocked(places.lock)) await stopTeams(ledger.history.progress, asks.task, options);
  const isIdle = () => !isLocked(places.lock) && inFlight(ledger.history.progress).length === 0;
  if (asks.action === "stop" && !asks.hold && isIdle()) return "settled";
  if (!ledger.history.progress)
    throw new InputError("REFUSED", `Nothing has run on "${board}". Start it: aw run --board ${board}`);
  if (!isLocked(places.lock)) requireUndelivered(project, board);
  const needsFleet = asks.action === "stop" ? !isIdle() : options.runRetried;
  // Ahead of the request, so that none is left behind if the fleet cannot be reached.
  await using runner = needsFleet && !isLocked(places.lock) ? await options.connect?.() : undefined;
  await ledger.append({ type: "request", request, by, asks });

  // A board has stopped only when its engine has let go.
  const waitsForLock = asks.action === "stop" && asks.task === undefined;
  using lock = await awaitLock(places, ledger, { signal, isOver: () => !waitsForLock && reply !== undefined });
  if (!lock && !reply) return "stopped";
  await ledger.refresh();
  const serve = (guarded: RequestOptions) => serveAlone({ project, config, places, ledger, runner }, asks, guarded);
  const served = reply ? "handed-over" : await withGuardedListener(options, serve);
  if (reply?.refusal) throw new InputError("REFUSED", reply.refusal);
  return served;
}

/** Stops what a dead engine's teams, or the one that is named, have left at work on a fleet. */
async function stopTeams(progress: Progress | undefined, task: string | undefined, options: RequestOptions) {
  for (const team of progress?.teams.values() ?? []) {
    const isAtWork = inFlight(readHistory(placesOf(options.project, team.board)).progress).length > 0;
    if (isAtWork && (task ?? team.task) === team.task) await sendRequest(team.board, { action: "stop" }, options);
  }
}

/** The root's receipt binds that of a team which has delivered, so its board must stay as it is. */
function requireUndelivered(project: Project, board: string): void {
  const root = rootOf(board);
  const reading = root === undefined ? undefined : readBoard(project, root);
  const team = [...(reading?.progress.teams.values() ?? [])].find((team) => team.board === board);
  if (!team || !deliveredReceipt(team, reading?.tasks.get(team.id))) return;
  throw new InputError("REFUSED", `The team "${team.task}" has delivered. "aw retry ${team.task}" has it redone.`);
}

async function serveAlone(seat: Seat, asks: Request, { signal, onEvent, runRetried }: RequestOptions): Promise<Ending> {
  const { places, ledger } = seat;
  const { progress } = ledger.history;
  if (!progress?.plan) throw new InputError("NOT_FOUND", `There is no board "${places.name}". Start it with "aw run".`);
  const { settings, source } = progress.plan;
  await using board = await Board.open<Payload>(taskLogOf(places, progress));
  const sandbox = await sandboxOnOffer(seat, source, board.list().map(specOf), progress);
  if (!sandbox && !seat.runner?.fleet && asks.action !== "stop") refuseLostSandbox(seat, progress);

  // By name, since a retry gives completed tasks new ids.
  const retried = board
    .list()
    .filter(
      (task) =>
        runRetried &&
        !rootOf(places.name) &&
        asks.action === "retry" &&
        (asks.isPhase ? specOf(task).group : nameOf(task)) === asks.task,
    );
  const reach = withDependents(
    board,
    retried.map(({ id }) => id),
  );
  const names = new Set(board.list().flatMap((task) => (reach.has(task.id) ? nameOf(task) : [])));
  // Retrying one item does not start the others, bar those that the fan-out gains as it takes its items again.
  const parents = new Set(retried.map(parentOf));
  const siblings = new Set(board.list().flatMap((task) => (parents.has(parentOf(task)) ? nameOf(task) : [])));
  using _listening = ledger.listen((record) => {
    // What a retry pushes off the branch is part of that retry.
    if (record.type === "superseded" && names.size > 0) names.add(record.successor);
    onEvent?.(record);
  });

  await using engine = await Engine.open(
    { ...seat, onNews: onEvent, onTeamEvent: onEvent },
    { keepsBranch: !settings.evaluating },
  );
  const host = await engine.takeOver(null);
  const context = await engine.resume({ host, board, progress, settings, sandbox });
  if (retried.length > 0) await noteSurroundings(context);
  if (asks.action === "stop")
    await stopInFlight(context, asks.task, asks.task && !asks.hold ? "stop-task" : "interrupt");
  return await engine.work(context, {
    concurrency: settings.concurrency,
    isErrand: true,
    admits: (task) => names.has(nameOf(task)) || (names.has(parentOf(task) ?? "") && !siblings.has(nameOf(task))),
    signal,
  });
}
