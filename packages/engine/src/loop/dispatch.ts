import { setTimeout as sleep } from "node:timers/promises";
import { runError } from "@aw/runner";
import { type Admission, admit } from "../decide/admit.ts";
import { nextStep } from "../decide/next-step.ts";
import { ReadyQueue } from "../decide/ready-queue.ts";
import { FanOuts } from "../flow/fan-out.ts";
import { reviewTask } from "../flow/review.ts";
import { type Entry, toFailure } from "../store/records.ts";
import { type BoardTask, nameOf, specOf } from "../store/tasks.ts";
import { Guard } from "../suites/guard.ts";
import { advance } from "./advance.ts";
import { attemptTask } from "./attempt.ts";
import type { Context } from "./context.ts";
import type { JobKind } from "./jobs.ts";
import { obstacleFor } from "./preflight.ts";

export const OUT_OF_BUDGET = toFailure(
  runError("BUDGET_EXHAUSTED", "The budget is spent.", { retryable: false, suggestion: "Raise it, and run again." }),
);

const cannotWork = (agent: string, obstacle = "") =>
  toFailure(runError("SUBAGENT_BAD_ARGS", `The agent "${agent}" cannot be used: ${obstacle}`, { retryable: false }));

const RESET_JOB = "wait:reset";
const LONGEST_NAP_MS = 60_000;

/** Sleeps towards a time. Timers stand still while a laptop sleeps, so it returns early for the clock to be read again. */
export async function napUntil(time: number, signal: AbortSignal): Promise<void> {
  const ms = Math.min(LONGEST_NAP_MS, Math.max(1, time - Date.now()));
  await sleep(ms, null, { signal }).catch((error) => signal.aborted || Promise.reject(error));
}

/** Starts tasks as their dependencies land and slots come free. A task keeps its slot until the train checks it. */
export class Dispatcher {
  readonly #ready: ReadyQueue;
  /** Tasks whose work is over, and which may have a step to take: a verdict can come from any process. */
  readonly #finished: Set<string>;
  /** Those of them whose next step is another agent's review. */
  readonly #toReview = new Set<string>();
  readonly #fanOuts: FanOuts;
  readonly #obstacles = new Map<string, string | undefined>();
  readonly #guard: Guard;
  readonly #unsubscribe: () => void;

  constructor(
    private readonly context: Context,
    private readonly concurrency: number,
    /** Which tasks this engine may start and land. */
    private readonly admits: (task: BoardTask) => boolean,
    durationOf?: (task: BoardTask) => number,
  ) {
    this.#guard = new Guard(context);
    this.#ready = new ReadyQueue(context.board, durationOf);
    this.#fanOuts = new FanOuts(context, (id) => this.#finished.add(id));
    this.#finished = new Set(context.board.list({ status: "verifying" }).map(({ id }) => id));
    this.#unsubscribe = context.board.subscribe(({ type, task }) => {
      if (type !== "updated" && task.dependsOn.length > 0) this.#ready.reshape();
      else if (task.status === "pending") this.#ready.offer(task.id);
      if (task.status === "verifying") this.#finished.add(task.id);
      this.#fanOuts.notice(task);
      context.jobs.wake();
    });
  }

  /** Starts all that can start now. */
  sweep(): void {
    const { jobs, ledger } = this.context;
    if (jobs.isStopping) return;
    this.#advanceFinished();
    if (!jobs.has("rebuild:start")) this.#fanOuts.sweep();
    if (jobs.live.some(({ holdsDispatch }) => holdsDispatch)) return;

    const isPaused = ledger.history.isDispatchPaused || this.context.progress.suites.halt;
    const admission = this.#admit(isPaused ? [] : this.#candidates());
    if (!this.#guard.clears(admission)) return;
    for (const { task, grant } of admission.starts) {
      const kind: JobKind = { takesSlot: task.status === "verifying" || !specOf(task).team, grant };
      const start = task.status === "verifying" ? reviewTask : attemptTask;
      void jobs.start(task.id, kind, (signal) => start(this.context, task, kind, signal));
    }
    this.#explainIdle(admission);
    this.#awaitReset(admission.resetAt);
  }

  /** Sweeps for what another handle on the journals has written, and resolves once the board shows what has started. */
  async catchUp(): Promise<void> {
    const { board, ledger, jobs } = this.context;
    await Promise.all([board.refresh(), ledger.refresh()]);
    this.sweep();
    const isStarting = () => board.dispatchable().some(({ id }) => jobs.has(id));
    // Each refresh queues behind the writes that are under way.
    while (isStarting() && !jobs.isStopping) await board.refresh();
  }

  [Symbol.dispose](): void {
    this.#unsubscribe();
  }

  #advanceFinished(): void {
    const { jobs, board, progress } = this.context;
    for (const id of this.#finished) {
      if (jobs.has(id)) continue;
      this.#finished.delete(id);
      const task = board.get(id);
      const step = task?.status === "verifying" && this.admits(task) ? nextStep(task, progress).do : "nothing";
      if (step === "review") this.#toReview.add(id);
      else if (step !== "nothing")
        void jobs.start(id, { takesSlot: true }, (signal) => advance(this.context, id, signal));
    }
  }

  *#candidates(): Generator<BoardTask> {
    const { board, progress, jobs } = this.context;
    for (const id of this.#toReview) {
      const task = board.get(id);
      if (!task || nextStep(task, progress).do !== "review") this.#toReview.delete(id);
      else if (!jobs.has(id)) yield task;
    }
    for (const task of this.#ready) {
      if (progress.picks.isPassedOver(task.id)) continue;
      if (!jobs.has(task.id) && !progress.unjoined.has(nameOf(task)) && this.admits(task)) yield task;
    }
  }

  #admit(ready: Iterable<BoardTask>): Admission {
    const { jobs, config, settings, progress, ledger } = this.context;
    const workers = jobs.live.filter(({ takesSlot }) => takesSlot);
    const leads = jobs.live.filter(({ takesSlot }) => !takesSlot);
    const elsewhere = this.context.crew.besides(this.context.places.name);
    return admit(ready, {
      elsewhere,
      config,
      freeSlots: Math.min(this.concurrency, elsewhere?.slots ?? this.concurrency) - workers.length,
      grants: workers.flatMap(({ grant }) => grant ?? []),
      budget: settings.budget,
      committed: [progress.spent, ...leads.flatMap(({ grant }) => grant?.reserved ?? [])],
      obstacleTo: (agent) => this.#obstacleTo(agent),
      pauseOf(agent) {
        const pause = ledger.history.pauseOf(agent);
        // That one only informs. The budget itself says whether there is any left.
        return pause?.code === OUT_OF_BUDGET.code ? undefined : pause;
      },
    });
  }

  #obstacleTo(agent: string): string | undefined {
    const { config, settings, host, runner } = this.context;
    const env = runner.fleet ? null : host.env;
    if (!this.#obstacles.has(agent)) this.#obstacles.set(agent, obstacleFor(agent, config, settings, env));
    return this.#obstacles.get(agent);
  }

  /** Puts on record why some tasks will not start. */
  #explainIdle({ starved, unusable }: Admission): void {
    const { jobs, ledger } = this.context;
    const isNews = (agent: string) => !ledger.history.pauseOf(agent);
    const broke = [...starved].filter(isNews);
    const pauses = [...unusable]
      .filter(isNews)
      .map((agent): Entry => ({ type: "paused", agents: [agent], error: cannotWork(agent, this.#obstacleTo(agent)) }));
    if (broke.length > 0) pauses.push({ type: "paused", agents: broke, error: OUT_OF_BUDGET });
    if (pauses.length > 0) void jobs.start("pause:record", { holdsDispatch: true }, () => ledger.append(pauses));
  }

  /** Keeps the engine alive until a rate limit resets, for as long as a task waits for that. */
  #awaitReset(resetAt: number | undefined): void {
    const { jobs, settings } = this.context;
    if (resetAt === undefined || settings.onRateLimit === "stop") void jobs.stop(RESET_JOB, "interrupt");
    else if (!jobs.has(RESET_JOB)) {
      void jobs.start(RESET_JOB, {}, (signal) => napUntil(resetAt, signal));
    }
  }
}
