import { join } from "node:path";
import { newId, RunFolder, type RunRequest, runError, type Work } from "@aw/runner";
import { measuresCost } from "@aw/subagent";
import type { Commit } from "@aw/worktree";
import { agentOf } from "../config/config.ts";
import type { Grant } from "../decide/admit.ts";
import { type Background, brief, commitMessage, feedback } from "../decide/brief.ts";
import { UNLIMITED } from "../decide/budget.ts";
import { askedOf, isAnsweredInBase } from "../decide/merged-work.ts";
import { underOwnCap } from "../decide/own-cap.ts";
import { promptWith } from "../flow/bind.ts";
import { childrenOf } from "../flow/family.ts";
import { FlowError } from "../flow/result.ts";
import { requireCommit } from "../landing/tip.ts";
import type { TaskSpec } from "../plan/plan.ts";
import { type Attempt, failureOf, wasCutShort } from "../store/attempt.ts";
import type { EntryOf } from "../store/records.ts";
import { type BoardTask, isFanOut, LEAD, MODEL_TIERS, nameOf, notesOn } from "../store/tasks.ts";
import { asTrial } from "../trials/request.ts";
import { type Context, conditionsOf } from "./context.ts";

// Linux allows 128 KiB for one variable.
const FEEDBACK_CAP = 30_000;

/** What a run is for: a task on the board, or the board's lead. */
export type Assignment = Pick<BoardTask, "id" | "dependsOn" | "comments"> & {
  readonly spec: TaskSpec;
  /** What it starts from, if not the board's tip. */
  readonly base?: Commit;
};

export interface RunOrder {
  readonly request: RunRequest;
  readonly dispatched: EntryOf<"dispatched">;
}

/** Assembles the next run, and the ledger's record of it. `grant` is null for a command. */
export async function requestRun(context: Context, task: Assignment, grant: Grant | null): Promise<RunOrder> {
  const { spec } = task;
  const run = newId();
  const attempts = context.progress.attemptsOf(spec.name);
  const continued = continuable(task, attempts);
  const background = backgroundOf(context, task, attempts, continued !== undefined);
  const { conditions, refusal } = boundConditions(context, spec, attempts.length + 1);
  // A fallback agent takes over the edits, but cannot take over the conversation.
  // A lead must know what it has planned, however its last run ended.
  const recalled = task.id === LEAD ? (continued ?? attempts.at(-1)) : continued;
  const resume = (recalled?.agent === grant?.agent && recalled?.sealed?.work?.session) || undefined;
  const conversation = (resume && recalled?.conversation) || run;

  const maxUsd = spec.work.kind === "agent" ? spec.work.maxUsd : undefined;
  const own =
    grant &&
    underOwnCap(
      grant.reserved,
      maxUsd,
      attempts.filter(({ id }) => id === task.id),
    );

  function workOf(): Work {
    if (refusal) return { kind: "refused", error: refusal };
    const report = continued?.sealed?.work?.succeeded && outcomeOf(context, continued.run).work;
    if (report) return { kind: "done", report };
    if (spec.work.kind === "command") return spec.work;
    if (spec.work.kind !== "agent" || !grant) throw new Error(`"${spec.name}" has no worker to run it.`);
    const { model, overrides, maxTurns } = spec.work;
    const { agent, provider } = agentOf(context.config, grant.agent);
    return {
      kind: "agent",
      name: grant.agent,
      agent: { ...agent, ...overrides },
      provider,
      model: model !== null && (grant.agent === spec.work.agent || MODEL_TIERS.includes(model)) ? model : undefined,
      prompt: brief(promptWith(spec.work.prompt, spec, conditions.inputs), spec, conditions.checks, background),
      conversationDir: join(context.places.conversations, conversation),
      resume,
      limits: measuresCost(agent, provider) && own ? own.limits : grant.reserved,
      options: { maxTurns },
    };
  }

  const work = workOf();
  const told = work.kind === "command" ? feedback(background).replaceAll("\0", "").slice(-FEEDBACK_CAP) : "";
  const asked = spec.changes === "required" ? askedOf(spec, conditions.inputs) : undefined;
  // A note asks for more than the task does.
  const isAnswered = asked && background.notes.length === 0 && isAnsweredInBase(context.progress, spec.name, asked);
  const request = await asTrial(context, task, conversation, {
    ...conditions,
    env: told ? { ...conditions.env, AW_FEEDBACK: told } : conditions.env,
    id: run,
    retryOf: attempts.at(-1)?.run ?? null,
    base: continued ? await requireCommit(context.host.repository, continued.base) : (task.base ?? context.tip.commit),
    continues: continued?.sealed?.snapshot ? { run: continued.run, tree: continued.sealed.snapshot.tree } : null,
    work,
    scope: spec.scope,
    within: spec.within,
    changes: isAnswered ? "optional" : spec.changes,
    completion: spec.completion,
    resultSchema: spec.resultSchema,
    tier: spec.tier,
    runsOn: spec.runsOn,
    wantsSandbox: context.isSandboxed(),
    permissions: spec.permissions,
    commitMessage: commitMessage(spec, run, conditions.checks.length > 0),
  });
  const isUnconfined = !request.sandbox || undefined;
  const worker =
    request.work.kind === "agent"
      ? { agent: request.work.name, conversation, reserved: request.work.limits, isCapped: own?.isCapped, isUnconfined }
      : NO_AGENT;
  const { attempt: number, base } = request;
  return {
    request,
    dispatched: { type: "dispatched", task: spec.name, id: task.id, run, number, base: base.id, asked, ...worker },
  };
}

/** With an input that cannot be had, the run still goes on record, and fails. */
function boundConditions(context: Context, spec: TaskSpec, attempt: number) {
  try {
    return { conditions: conditionsOf(context, spec, attempt) };
  } catch (error) {
    if (!(error instanceof FlowError)) throw error;
    const refusal = runError("INPUT_INVALID", error.message, { retryable: false });
    return { conditions: conditionsOf(context, { ...spec, inputs: undefined }, attempt), refusal };
  }
}

export const NO_AGENT = { agent: null, conversation: null, reserved: UNLIMITED };

/** The attempt to carry on from: an agent's that was cut short, or any that had only its checks left. */
function continuable({ id, spec }: Assignment, attempts: readonly Attempt[]): Attempt | undefined {
  const lastEnded = attempts.findLastIndex((attempt) => attempt.id !== id || !wasCutShort(attempt));
  const isToBeChecked = attempts[lastEnded]?.id === id && attempts[lastEnded]?.checkAgain;
  const saved = attempts.slice(lastEnded + (isToBeChecked ? 0 : 1)).findLast(({ sealed }) => sealed?.snapshot);
  return spec.work.kind === "agent" || saved?.sealed?.work?.succeeded ? saved : undefined;
}

function backgroundOf(
  context: Context,
  task: Assignment,
  attempts: readonly Attempt[],
  isContinued: boolean,
): Background {
  const dependencies = task.dependsOn
    .flatMap((id) => context.board.get(id) ?? [])
    .flatMap((other) => (isFanOut(other) ? childrenOf(context.board, nameOf(other)) : other))
    .filter(({ id }) => !context.progress.picks.isPassedOver(id));
  const last = attempts.findLast((attempt) => (attempt.id === task.id || attempt.blamed) && !wasCutShort(attempt));
  return {
    answers: dependencies.map((dependency) => ({ task: nameOf(dependency), answer: dependency.result ?? "" })),
    notes: notesOn(task).map(({ note }) => note),
    // A team's board still has what it built.
    previous: last ? { ...previousOf(context, last), ...(task.spec.team && { commit: null }) } : null,
    isContinued,
  };
}

function previousOf(context: Context, attempt: Attempt): NonNullable<Background["previous"]> {
  const failure = failureOf(attempt);
  const output =
    failure && outcomeOf(context, attempt.refused?.recheck ?? attempt.blamed?.inspection ?? attempt.run).error?.output;
  const snapshot = attempt.sealed?.snapshot;
  return { error: failure && { ...failure, output: output ?? "" }, commit: snapshot?.files ? snapshot.commit : null };
}

const outcomeOf = ({ host }: Context, run: string) => new RunFolder(host.runsDir, run).readOutcome();
