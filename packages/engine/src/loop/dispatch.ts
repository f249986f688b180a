import { runError } from "@aw/runner";
import { reserve } from "../decide/budget.ts";
import { ReadyQueue } from "../decide/ready-queue.ts";
import { toFailure } from "../store/records.ts";
import { agentNameOf, type BoardTask, specOf } from "../store/tasks.ts";
import { attemptTask } from "./attempt.ts";
import type { Context } from "./context.ts";

const OUT_OF_BUDGET = toFailure(
  runError("BUDGET_EXHAUSTED", "The budget is spent.", { retryable: false, suggestion: 'Raise "budget" in the plan.' }),
);

/** Starts tasks as their dependencies land and slots come free. A task keeps its slot until it has landed. */
export class Dispatcher {
  readonly #ready: ReadyQueue;
  readonly #unsubscribe: () => void;

  constructor(
    private readonly context: Context,
    private readonly concurrency: number,
    /** Which tasks this engine may start. */
    private readonly admits: (task: BoardTask) => boolean,
  ) {
    this.#ready = new ReadyQueue(context.board);
    this.#unsubscribe = context.board.subscribe(({ type, task }) => {
      if (type !== "updated") this.#ready.reshape();
      else if (task.status === "pending") this.#ready.offer(task.id);
      context.jobs.wake();
    });
  }

  /** Starts all that can start now. */
  sweep(): void {
    const { jobs, settings, progress } = this.context;
    const live = jobs.live;
    if (jobs.isStopping || live.some(({ holdsDispatch }) => holdsDispatch)) return;
    const next = this.#next(this.concurrency - live.filter(({ slot }) => slot).length);

    const reservations = live.flatMap(({ slot }) => slot?.reserved ?? []);
    const agents = next.flatMap((task) => agentNameOf(specOf(task)) ?? []);
    const share = reserve(settings.budget, [progress.spent, ...reservations], Math.max(1, agents.length));
    for (const task of next) {
      const isAgent = agentNameOf(specOf(task)) !== null;
      if (isAgent && !share) continue;
      const slot = { reserved: isAgent ? (share ?? null) : null };
      void jobs.start(task.id, { slot }, (signal) => attemptTask(this.context, task, slot, signal));
    }
    // While attempts are live, what they leave unspent may yet come back.
    if (!share && agents.length > 0 && reservations.length === 0) {
      const pause = { type: "paused", agents: [...new Set(agents)], error: OUT_OF_BUDGET } as const;
      void jobs.start("pause:budget", { holdsDispatch: true }, () => this.context.ledger.append(pause));
    }
  }

  [Symbol.dispose](): void {
    this.#unsubscribe();
  }

  #next(free: number): BoardTask[] {
    const { jobs, ledger } = this.context;
    const next: BoardTask[] = [];
    for (const task of this.#ready) {
      if (next.length >= free) break;
      const isPaused = ledger.history.pauses.has(agentNameOf(specOf(task)) ?? "");
      if (!isPaused && !jobs.has(task.id) && this.admits(task)) next.push(task);
    }
    return next;
  }
}
