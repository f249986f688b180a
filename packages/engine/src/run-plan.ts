import { mkdirSync } from "node:fs";
import { isAbsolute, relative } from "node:path";
import { Board } from "@aw/board";
import { tryLock } from "@aw/journal";
import { newId } from "@aw/runner";
import { hasUncommittedChanges } from "@aw/worktree";
import type { Config } from "./config/config.ts";
import { sandboxFor } from "./config/sandbox.ts";
import { isSame } from "./decide/plan-changes.ts";
import { InputError } from "./input/error.ts";
import { announceGates, requeue } from "./loop/advance.ts";
import { Engine, type Seat } from "./loop/engine.ts";
import { awaitLock } from "./loop/lock.ts";
import { preflight, requireSameSource } from "./loop/preflight.ts";
import { applyPlan } from "./loop/supersede.ts";
import type { Plan, TaskSpec } from "./plan/plan.ts";
import { Ledger } from "./store/ledger.ts";
import { type Project, placesOf } from "./store/places.ts";
import type { Entry, LedgerRecord } from "./store/records.ts";
import { taskLogOf } from "./store/task-log.ts";
import { agentNamesOf } from "./store/tasks.ts";

/** Something that a person should know and that the ledger does not record. */
export type Notice = { type: "following" } | { type: "dirty-checkout" } | { type: "unsandboxed" } | { type: "ready" };

export interface RunOptions {
  readonly project: Project;
  readonly config: Config;
  /** Start over from HEAD. */
  readonly fresh?: boolean;
  /** In place of the plan's. */
  readonly concurrency?: number;
  /** Stops the work and leaves it resumable. If another process has the board, this one only stops following. */
  readonly signal?: AbortSignal;
  /** Hears of all that happens on the board, whichever process does it. */
  readonly onEvent?: (event: LedgerRecord | Notice) => void;
}

/** `settled`: nothing more can happen without a person. `stopped`: it was interrupted. */
export type Ending = "settled" | "stopped";

/** Takes a plan as far as it can go, continuing its board if there is one. If that is running already, follows it. */
export async function runPlan(plan: Plan, options: RunOptions): Promise<Ending> {
  const { project, config, fresh, signal, onEvent } = options;
  const places = placesOf(project, plan.name);
  mkdirSync(places.dir, { recursive: true, mode: 0o700 });
  await using ledger = await Ledger.open(places.ledger);
  const { history } = ledger;
  const endedBefore = history.engine?.ended;
  using _listening = ledger.listen((record) => onEvent?.(record));

  using atOnce = tryLock(places.lock);
  if (!atOnce && fresh) {
    throw new InputError(
      "BOARD_BUSY",
      `The board "${plan.name}" is running. Stop it first: aw stop --board ${plan.name}`,
    );
  }
  if (!atOnce) {
    requireSameSource(plan, history);
    onEvent?.({ type: "following" });
  }
  using afterWaiting = atOnce ? undefined : await awaitLock(places, ledger, { signal });
  if (!atOnce && !afterWaiting) return "stopped";
  await ledger.refresh();

  const { engine } = history;
  if (afterWaiting && engine?.ended && engine.ended !== endedBefore) {
    if (engine.plan === plan.digest || engine.ended.reason === "stopped") return engine.ended.reason;
  }
  return await drive(plan, options, { project, config, places, ledger });
}

async function drive(
  plan: Plan,
  { fresh = false, concurrency, signal, onEvent }: RunOptions,
  seat: Seat,
): Promise<Ending> {
  const { project, config, places, ledger } = seat;
  const { history } = ledger;
  const earlier = fresh ? undefined : history.progress;
  const agents = agentNamesOf(plan.tasks);
  await using engine = await Engine.open(seat);
  const [head, sandbox, isDirty] = await Promise.all([
    preflight({ ...seat, plan, fresh }, engine.repository, history),
    sandboxFor(agents, project, places, config),
    !earlier && hasUncommittedChanges(project.location, project.env, ownFiles(plan, project)),
  ]);
  const log = earlier ? taskLogOf(places, earlier) : { dir: places.tasks, session: newId() };
  if (isDirty) onEvent?.({ type: "dirty-checkout" });
  if (!sandbox && agents.some((name) => config.agents[name]?.sandbox !== "off")) onEvent?.({ type: "unsandboxed" });

  const host = await engine.takeOver(plan.digest);
  if (!history.progress) await engine.adoptBranch(log.session);
  await using board = await Board.open<TaskSpec>(log);
  if (!earlier) {
    await applyPlan(board, plan.tasks);
    await ledger.append([{ type: "opened", board: log.session, base: head.id }, planned(plan)]);
  }
  const { progress } = history;
  if (!progress?.plan) throw new Error("The board was not opened.");
  const context = await engine.resume({ host, board, progress, settings: plan.settings, sandbox });
  const superseded = earlier ? await applyPlan(board, plan.tasks) : [];
  const isOnRecord = progress.plan.digest === plan.digest && isSame(progress.plan.source, plan.source);
  await ledger.append(isOnRecord ? superseded : [...superseded, planned(plan)]);

  const failed = board.list({ status: "verifying" }).filter(({ workerFailed }) => workerFailed);
  await Promise.all(failed.map((task) => requeue(context, task, "rerun")));
  onEvent?.({ type: "ready" });
  await announceGates(
    context,
    board.list({ status: "pending" }).map(({ id }) => id),
  );
  return await engine.work(context, {
    concurrency: concurrency ?? plan.settings.concurrency,
    admits: () => true,
    signal,
  });
}

function planned({ source, digest, settings, tasks }: Plan): Entry {
  return { type: "planned", source, digest, settings, order: tasks.map(({ name }) => name) };
}

/** What may be uncommitted without a task missing it. */
function ownFiles({ source, settings }: Plan, { location }: Project): string[] {
  const file = "file" in source ? relative(location.root, source.file) : "..";
  return [...settings.copy, ...(file.startsWith("..") || isAbsolute(file) ? [] : [file])];
}
