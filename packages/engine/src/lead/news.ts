import { RunFolder } from "@aw/runner";
import { capped, fenced } from "../decide/brief.ts";
import { currentAttempt } from "../decide/next-step.ts";
import type { Phase } from "../status/phase.ts";
import { failureOf } from "../store/attempt.ts";
import { patchHead } from "../store/patch-head.ts";
import { runsDirOf } from "../store/places.ts";
import { agentNameOf, type BoardTask, specOf } from "../store/tasks.ts";
import type { Desk } from "./desk.ts";

const NEEDS_LEAD: Phase[] = ["needs_review", "failed", "todo"];
const MOST_IN_FULL = 5;
const MOST_LISTED = 50;
const PATCH_CAP = 8000;
const OUTPUT_CAP = 3000;

const openTasks = ({ board }: Desk): BoardTask[] =>
  (["verifying", "running", "pending"] as const).flatMap((status) => board.list({ status }));

const pauseOf = ({ ledger }: Desk, task: BoardTask) => ledger.history.pauseOf(agentNameOf(specOf(task)) ?? "");

/** Whether more will happen on the board with nobody's help. */
export function isBusy(desk: Desk): boolean {
  const { office, ledger, progress, board } = desk;
  const mayStart = !office.isDraft && !ledger.history.isDispatchPaused;
  function isUnderWay(task: BoardTask): boolean {
    const phase = desk.phaseOf(task);
    const awaitsReset =
      phase === "paused" && pauseOf(desk, task)?.retry_at && progress.plan?.settings.onRateLimit === "wait";
    return phase === "running" || phase === "landing" || (mayStart && (phase === "queued" || Boolean(awaitsReset)));
  }
  const isReplaying = [...progress.displaced.keys()].some((id) => board.get(id)?.status === "completed");
  return isReplaying || openTasks(desk).some(isUnderWay);
}

/** Tells a lead of each thing that needs it, once, and of the board coming to rest. */
export class News {
  readonly #told = new Set<string>();

  constructor(private readonly desk: Desk) {}

  /** Undefined while there is nothing new and work is under way. */
  take(): string | undefined {
    const open = openTasks(this.desk);
    const fresh = open.filter((task) => NEEDS_LEAD.includes(this.desk.phaseOf(task)) && !this.#told.has(keyOf(task)));
    if (fresh.length === 0) return isBusy(this.desk) ? undefined : this.#settled(open);

    const told = fresh.slice(0, MOST_IN_FULL);
    for (const task of told) this.#told.add(keyOf(task));
    const more =
      fresh.length > told.length ? [`${fresh.length - told.length} more need you. Wait again for them.`] : [];
    return [...told.map((task) => this.#describe(task)), ...more].join("\n\n");
  }

  #describe(task: BoardTask): string {
    const heading = `#${task.id} ${JSON.stringify(task.subject)}`;
    const attempt = currentAttempt(task, this.desk.progress);
    if (!attempt) return `${heading} is a self-task, and is ready for you.`;

    const folder = (id: string) => new RunFolder(runsDirOf(this.desk.office.project), id);
    const failure = failureOf(attempt);
    if (failure) {
      const output = folder(attempt.refused?.recheck ?? attempt.run)
        .readOutcome()
        .error?.output.slice(-OUTPUT_CAP);
      const cure = "Reject it with a note for another attempt, delete it, or leave it.";
      return [`${heading} failed with ${failure.code}: ${failure.message} ${cure}`, output?.trim() && fenced(output)]
        .filter(Boolean)
        .join("\n");
    }
    const { snapshot, passed = [] } = attempt.sealed ?? {};
    return [
      `${heading} needs your verdict on attempt ${task.attempt}. ${passed.length} checks passed. Its files are in commit ${snapshot?.commit}.`,
      `The worker's own account:\n${fenced(task.result ?? "")}`,
      `Its change:\n${fenced(capped(patchHead(folder(attempt.run), PATCH_CAP), PATCH_CAP))}`,
    ].join("\n");
  }

  #settled(open: readonly BoardTask[]): string {
    const { board, progress, office, ledger } = this.desk;
    if (office.isDraft) return "Nothing runs on this board: it is only a plan. Finish when the tasks are all there.";
    const { completed, blocked } = board.counts();
    const left = open.slice(0, MOST_LISTED).map((task) => {
      const phase = this.desk.phaseOf(task);
      return `#${task.id} ${phase.replace("_", " ")}${phase === "paused" ? `: ${pauseOf(this.desk, task)?.message}` : ""}`;
    });
    return [
      `The board has settled: ${completed} completed, ${open.length + blocked} not. The tip is ${progress.tip}.`,
      ...(ledger.history.isDispatchPaused ? ["Dispatch is paused."] : []),
      ...left,
    ].join("\n");
  }
}

const keyOf = ({ id, attempt, workerFailed }: BoardTask) => `${id} ${attempt} ${workerFailed}`;
