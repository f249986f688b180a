import { join } from "node:path";
import { RunFolder, type RunRequest, type Work } from "@aw/runner";
import { agentOf } from "../config/config.ts";
import { type Background, brief, commitMessage, feedback } from "../decide/brief.ts";
import { requireCommit } from "../landing/tip.ts";
import type { Budget } from "../plan/plan.ts";
import { type Attempt, failureOf } from "../store/progress.ts";
import { type BoardTask, nameOf, specOf } from "../store/tasks.ts";
import { type Context, conditionsOf } from "./context.ts";

// Linux allows 128 KiB for one variable.
const FEEDBACK_CAP = 30_000;

/** Assembles a task's next run. `conversation` names the run that began the agent's conversation. */
export async function requestRun(context: Context, task: BoardTask, id: string, limits: Budget) {
  const spec = specOf(task);
  const attempts = context.progress.attemptsOf(spec.name);
  const continued = continuable(task, attempts);
  const background = backgroundOf(context, task, attempts, continued !== undefined);
  const conditions = conditionsOf(context, spec, attempts.length + 1);
  const conversation = continued?.sealed?.work?.session ? (continued.conversation ?? id) : id;

  function workOf(): Work {
    const report = continued?.sealed?.work?.succeeded && outcomeOf(context, continued.run).work;
    if (report) return { kind: "done", report };
    if (spec.work.kind === "command") return spec.work;
    if (spec.work.kind === "gate") throw new Error(`The gate ${spec.name} was dispatched.`);
    return {
      kind: "agent",
      name: spec.work.agent,
      ...agentOf(context.config, spec.work.agent),
      model: spec.work.model ?? undefined,
      prompt: brief(spec.work.prompt, spec, conditions.checks, background),
      conversationDir: join(context.places.conversations, conversation),
      resume: continued?.sealed?.work?.session ?? undefined,
      limits,
    };
  }

  const work = workOf();
  const told = work.kind === "command" ? feedback(background).replaceAll("\0", "").slice(-FEEDBACK_CAP) : "";
  const request: RunRequest = {
    ...conditions,
    env: told ? { ...conditions.env, AW_FEEDBACK: told } : conditions.env,
    id,
    retryOf: attempts.at(-1)?.run ?? null,
    base: continued ? await requireCommit(context.host.repository, continued.base) : context.tip.commit,
    continues: continued?.sealed?.snapshot ? { run: continued.run, tree: continued.sealed.snapshot.tree } : null,
    work,
    scope: spec.scope,
    changes: spec.changes,
    commitMessage: commitMessage(spec, id, conditions.checks.length > 0),
  };
  return { request, conversation: work.kind === "agent" ? conversation : null };
}

/** The interrupted attempt to carry on from: an agent's, or any that had only its checks left. */
function continuable(task: BoardTask, attempts: readonly Attempt[]): Attempt | undefined {
  const lastEnded = attempts.findLastIndex(({ id, sealed }) => id !== task.id || sealed?.verdict !== "interrupted");
  const saved = attempts.slice(lastEnded + 1).findLast(({ sealed }) => sealed?.snapshot);
  return specOf(task).work.kind === "agent" || saved?.sealed?.work?.succeeded ? saved : undefined;
}

function backgroundOf(
  context: Context,
  task: BoardTask,
  attempts: readonly Attempt[],
  isContinued: boolean,
): Background {
  const dependencies = task.dependsOn.flatMap((id) => context.board.get(id) ?? []);
  const last = attempts.findLast(({ id, sealed }) => id === task.id && sealed?.verdict !== "interrupted");
  return {
    answers: dependencies.map((dependency) => ({ task: nameOf(dependency), answer: dependency.result ?? "" })),
    notes: context.progress.notes.get(nameOf(task)) ?? [],
    previous: last ? previousOf(context, last) : null,
    isContinued,
  };
}

function previousOf(context: Context, attempt: Attempt): Background["previous"] {
  const failure = failureOf(attempt);
  const output = failure && outcomeOf(context, attempt.refused?.recheck ?? attempt.run).error?.output;
  const snapshot = attempt.sealed?.snapshot;
  return { error: failure && { ...failure, output: output ?? "" }, commit: snapshot?.files ? snapshot.commit : null };
}

const outcomeOf = ({ host }: Context, run: string) => new RunFolder(host.runsDir, run).readOutcome();
