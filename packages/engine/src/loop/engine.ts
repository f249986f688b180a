import { once } from "node:events";
import { rmSync } from "node:fs";
import type { Board } from "@aw/board";
import { loadSigningKey } from "@aw/evidence";
import { type Conditions, closeSlots, type Host, localRunner, newId, type Runner } from "@aw/runner";
import { Repository, together, WorktreePool } from "@aw/worktree";
import type { Config } from "../config/config.ts";
import { fallbacksOf } from "../decide/accounts.ts";
import { Branch } from "../landing/branch.ts";
import { rebuild } from "../landing/rebuild.ts";
import { Tip } from "../landing/tip.ts";
import { Train } from "../landing/train.ts";
import { watchOver } from "../live/board-watch.ts";
import { isOpen, type Settings } from "../plan/plan.ts";
import type { BoardEvent, Notice } from "../run/run-plan.ts";
import { TaskBranches } from "../stacks/task-branches.ts";
import type { Ledger } from "../store/ledger.ts";
import { formerTipRefOf, keyFileOf, type Places, type Project, runsDirOf, SNAPSHOT_REFS } from "../store/places.ts";
import type { Progress } from "../store/progress.ts";
import { readTasks } from "../store/task-log.ts";
import type { BoardTask, Payload } from "../store/tasks.ts";
import { startFinalChecks } from "../suites/final-checks.ts";
import { Crew } from "../teams/crew.ts";
import { maySeal, sealBoard } from "../verify/board-receipt.ts";
import { advance } from "./advance.ts";
import type { Context } from "./context.ts";
import { Dispatcher } from "./dispatch.ts";
import { abandonAll, orphanWatch, reattach } from "./in-flight.ts";
import { type JobKind, Jobs } from "./jobs.ts";
import { clearAfterCrash, recoverRuns } from "./recover.ts";
import { serveRequests } from "./requests.ts";
import { watchForSandboxedAgents } from "./sandboxing.ts";

/** A board's files, with its engine lock held. */
export interface Seat {
  readonly project: Project;
  readonly config: Config;
  readonly places: Places;
  readonly ledger: Ledger;
  /** This machine by default. */
  readonly runner?: Runner;
  /** For a team's board, its root's. */
  readonly crew?: Crew;
  /** Hears of what happens on the boards of its teams. */
  readonly onTeamEvent?: (event: BoardEvent) => void;
  /** Hears of what the ledger does not record, such as the incidents and remedies of live runs. */
  readonly onNews?: (news: Notice) => void;
}

/** What an engine is to do once the board is open. */
export interface Shift {
  readonly concurrency: number;
  /** Which tasks it may start and land. */
  admits(task: BoardTask): boolean;
  /** How long a task is expected to take. Without it, all count the same. */
  readonly durationOf?: (task: BoardTask) => number;
  /** It only serves a request, so it leaves to a fleet the runs of the tasks that it does not admit. */
  readonly isErrand?: boolean;
  readonly signal?: AbortSignal;
  /** No task starts until this resolves. */
  readonly startsAfter?: Promise<unknown>;
  /** Works beside the tasks, and keeps the engine alive for as long as it does. */
  companion?(control: Control, signal: AbortSignal): Promise<void>;
}

/** What a companion may use of the engine. */
export interface Control {
  readonly context: Context;
  /** The companion's own. */
  readonly job: JobKind;
  /** Catches up with the journals and starts what can start. Resolves once that is on the board. */
  sweep(): Promise<void>;
}

/** The one process that dispatches and lands for a board, from taking over to letting go. */
export class Engine {
  readonly #branch: Branch;
  readonly #jobs = new Jobs();
  readonly #watch: ReturnType<typeof watchOver>;
  /** The board was edited before this engine took over. Its own records will soon make that impossible to tell. */
  #wasEdited = false;

  private constructor(
    private readonly seat: Seat,
    private readonly id: string,
    readonly repository: Repository,
    keepsBranch: boolean,
  ) {
    this.#branch = new Branch(repository, seat.places.branch, seat.ledger.history.branchCommits, keepsBranch);
    this.#watch = watchOver(seat, (error) => this.#jobs.fail(error));
  }

  static async open(seat: Seat, { keepsBranch = true } = {}): Promise<Engine> {
    const id = newId();
    // The id marks its git processes, so that its successor can find any that outlive it.
    const env = { ...seat.project.env, AW_RUN_ID: id };
    return new Engine(
      seat,
      id,
      await Repository.open(seat.project.location, { env, scratch: seat.places.scratch }),
      keepsBranch,
    );
  }

  /** Goes on record and closes the runs of any engine that died. `plan` is the digest of the plan that it will run. */
  async takeOver(plan: string | null, { fresh = false } = {}): Promise<Host> {
    const { project, config, places, ledger, onNews, runner = localRunner } = this.seat;
    const { repository } = this;
    const runsDir = runsDirOf(project);
    await clearAfterCrash(ledger.history, repository, places, runsDir);
    rmSync(places.scratch, { recursive: true, force: true });
    const { progress, engine } = ledger.history;
    if (progress && !fresh) {
      const journals = { places, progress, tasks: readTasks(places, progress) };
      this.#wasEdited = !maySeal(project, journals, engine?.ended !== undefined);
      if (this.#wasEdited) onNews?.({ type: "unsealable" });
    }
    // A stop that was meant for an earlier engine must not end this one.
    const stale = [...ledger.history.requests.values()].filter(({ asks }) => asks.action === "stop" && !asks.hold);
    await ledger.append([
      ...stale.map(({ request }) => ({ type: "reply", request, refusal: null }) as const),
      { type: "engine-started", engine: this.id, pid: process.pid, plan, fallbacks: fallbacksOf(config) },
    ]);

    const key = await loadSigningKey(keyFileOf(project));
    const worktrees = new WorktreePool(repository, places.worktrees);
    const { patrol } = this.#watch;
    const shared = { runsDir, snapshotRefs: SNAPSHOT_REFS, env: project.env };
    const onSlowSetup = (task: string, command: string) => onNews?.({ type: "setting-up", task, command });
    const host = { repository, worktrees, key, patrol, onSlowSetup, ...shared };
    await recoverRuns(ledger, host, config, runner);
    if (fresh) await abandonAll(places, progress, runner, host);
    return host;
  }

  /** For a new board: takes over a branch of its name that has no journal, and keeps a ref to what it held. */
  async adoptBranch(boardId: string): Promise<void> {
    const commit = await this.repository.objects.readCommit(this.#branch.ref);
    if (!commit) return;
    await this.repository.refs.update({ ref: formerTipRefOf(boardId, commit.id), to: commit.id });
    this.#branch.adopt(commit.id);
  }

  /** Brings the refs and the tasks level with the ledger, without starting or landing anything. */
  async resume(open: {
    host: Host;
    board: Board<Payload>;
    progress: Progress;
    settings: Settings;
    sandbox: Conditions["sandbox"];
  }) {
    const taskBranches = new TaskBranches(this.repository, this.seat.places, this.seat.ledger.history);
    const tip = await Tip.open(this.repository, open.progress, this.#branch, taskBranches);
    const isSandboxed = watchForSandboxedAgents(open.board, open.progress, this.seat.config);
    const [train, { runner = localRunner }] = [new Train(tip, open.settings.concurrency), this.seat];
    const { crew = new Crew(this.seat.project) } = this.seat;
    const context: Context = { ...this.seat, ...open, crew, runner, isSandboxed, tip, train, jobs: this.#jobs };
    const unsettled = [...open.board.list({ status: "running" }), ...open.board.list({ status: "verifying" })];
    await together(unsettled.map(({ id }) => advance(context, id, AbortSignal.abort())));
    return context;
  }

  /** Dispatches, lands and serves requests until nothing more can happen, or until it is stopped. */
  async work(
    context: Context,
    { concurrency, admits, isErrand, signal, startsAfter, companion, durationOf }: Shift,
  ): Promise<"settled" | "stopped"> {
    const { ledger, board, jobs, train } = context;
    train.width = concurrency;
    const stop = () => jobs.stopAll();
    signal?.addEventListener("abort", stop);
    if (signal?.aborted) stop();
    using _membership = context.crew.join(context, concurrency);
    using dispatcher = new Dispatcher(context, concurrency, admits, durationOf);
    using _listening = ledger.listen(({ type }) => (type === "request" || type === "dispatch") && jobs.wake());
    using _following = ledger.follow((error) => jobs.fail(error));

    void jobs.start("rebuild:start", { holdsDispatch: true }, (signal) =>
      train.alone(signal, (train) => rebuild(context, train, signal)),
    );
    if (startsAfter) {
      void jobs.start("wait:start", { holdsDispatch: true }, async (signal) => {
        if (!signal.aborted) await Promise.race([startsAfter, once(signal, "abort")]);
      });
    }
    reattach(context, isErrand ? admits : () => true);
    const stopOrphans = orphanWatch(context);
    if (companion) {
      const control = { context, job: {}, sweep: () => dispatcher.catchUp() };
      void jobs.start("companion:lead", control.job, async (signal) => {
        await jobs.ended("rebuild:start");
        await companion(control, signal);
      });
    }
    const isShared = context.progress.plan && isOpen(context.progress.plan.source);
    const unfollow = isShared ? board.follow((error) => jobs.fail(error)) : undefined;
    try {
      await jobs.drain(() => {
        serveRequests(context);
        stopOrphans();
        dispatcher.sweep();
        startFinalChecks(context);
      });
    } finally {
      unfollow?.();
      await closeSlots(context.host);
      signal?.removeEventListener("abort", stop);
    }
    const reason = jobs.isStopping ? "stopped" : "settled";
    if (!this.#wasEdited && !(await sealBoard(this.seat.project, { ...context, tasks: board }, context.host.key)))
      this.seat.onNews?.({ type: "unsealable" });
    await ledger.append({ type: "engine-ended", reason, branch: this.#branch.leftAt });
    return reason;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all([this.repository[Symbol.asyncDispose](), this.#watch[Symbol.asyncDispose]()]);
  }
}
