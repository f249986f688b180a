import { digest, type RunError } from "@aw/evidence";
import { RunFolder, type RunRequest, runError } from "@aw/runner";
import type { Config } from "../config/config.ts";
import { UNLIMITED } from "../decide/budget.ts";
import { InputError } from "../input/error.ts";
import { requireCommit } from "../landing/tip.ts";
import { leadBoard } from "../lead/lead.ts";
import type { Context } from "../loop/context.ts";
import { type Assignment, NO_AGENT, type RunOrder, requestRun } from "../loop/request-run.ts";
import { DEFAULT_BUDGET } from "../plan/budget.ts";
import type { Plan, TaskSpec, Team } from "../plan/plan.ts";
import type { BoardEvent } from "../run/run-plan.ts";
import { type Reading, readBoard, readHistory } from "../status/read.ts";
import { wasCutShort } from "../store/attempt.ts";
import type { Delegation } from "../store/delegation.ts";
import { placesOf } from "../store/places.ts";
import { agentNameOf, LEAD } from "../store/tasks.ts";
import { boardReceiptDigest } from "../verify/board-receipt.ts";
import { newTeamBoard, seenFromRoot } from "./names.ts";
import { shortfallOf } from "./shortfall.ts";

/**
 * Assembles a team's attempt. Its lead and workers are charged on the team's own board, so it reserves nothing. A team
 * that was interrupted stays on its base, and one that is sent back moves to the root's tip.
 */
export async function requestTeam(context: Context, task: Assignment): Promise<RunOrder> {
  const { project, places, progress, ledger, host } = context;
  const { id, spec } = task;
  if (!progress.teams.has(id)) {
    const board = newTeamBoard(project, places.name, spec.name, progress);
    await ledger.append({ type: "delegated", task: spec.name, id, board });
  }
  const team = delegationOf(context, id);
  const own = readHistory(placesOf(project, team.board)).progress;
  const isUnderWay = own && own.attemptsOf(LEAD).length > roundStart(context, team);
  const base = isUnderWay ? await requireCommit(host.repository, own.base) : task.base;
  const grant = { agent: agentNameOf(spec) ?? "", reserved: UNLIMITED };
  const { request, dispatched } = await requestRun(context, { ...task, base }, grant);
  return { request, dispatched: { ...dispatched, ...NO_AGENT, isTeam: true } };
}

/** Runs the team's board to its end, and returns the run that judges, checks and seals what it built. */
export async function delegate(
  context: Context,
  spec: TaskSpec,
  order: RunOrder,
  signal: AbortSignal,
): Promise<RunOrder> {
  const { request, dispatched } = order;
  if (request.work.kind !== "agent" || !spec.team) return order;
  const team = delegationOf(context, dispatched.id);
  const stopped = await runTeam(context, spec, spec.team, team, request, signal);
  const reading = readBoard(context.project, team.board);
  const receipt = reading && boardReceiptDigest(reading.places);
  const leadRuns = reading?.progress.attemptsOf(LEAD).length ?? 0;
  await context.ledger.append({
    type: "returned",
    task: spec.name,
    id: team.id,
    run: request.id,
    receipt: receipt ?? null,
    leadRuns,
  });

  const error = stopped ?? (reading && shortfallOf(reading, roundStart(context, team)));
  if (error || !reading)
    return { dispatched, request: { ...request, work: { kind: "refused", error: error ?? STOPPED } } };
  return { dispatched, request: { ...request, ...(await resultOf(context, reading)) } };
}

const STOPPED = runError("SUBAGENT_STOPPED", "The team was stopped.", { retryable: false });

function delegationOf({ progress }: Context, id: string): Delegation {
  const team = progress.teams.get(id);
  if (!team) throw new Error(`Task ${id} has no team's board.`);
  return team;
}

/** How many runs the lead had had when the team last reported. One of those cannot be the end of its next attempt. */
function roundStart({ progress }: Context, { returns }: Delegation): number {
  const hasEnded = ({ run }: { run: string }) => {
    const attempt = progress.attempts.get(run);
    return attempt?.sealed !== undefined && !wasCutShort(attempt);
  };
  return returns.findLast(hasEnded)?.leadRuns ?? 0;
}

/** Returns why the team did not come to rest by itself, if it did not. */
async function runTeam(
  context: Context,
  spec: TaskSpec,
  terms: Team,
  team: Delegation,
  { work, base, env }: RunRequest,
  signal: AbortSignal,
): Promise<RunError | undefined> {
  if (work.kind !== "agent") return undefined;
  const { project, crew, runner, board } = context;
  const deadline = terms.timeMs === null ? undefined : AbortSignal.timeout(terms.timeMs);
  try {
    const ending = await leadBoard(planOf(context, spec, terms, team.board, env), {
      project,
      crew,
      runner,
      config: narrowed(context.config, terms),
      goal: work.prompt,
      agent: work.name,
      model: work.model,
      resultSchema: spec.resultSchema,
      team: { from: roundStart(context, team), peers: board.list().filter(({ payload }) => payload?.team).length },
      fresh: !readHistory(placesOf(project, team.board)).progress,
      onto: base.id,
      concurrency: terms.concurrency ?? crew.concurrency,
      signal: AbortSignal.any([signal, deadline ?? []].flat()),
      onEvent: (event) => relay(context, team, event),
    });
    if (ending === "settled") return undefined;
  } catch (error) {
    if (error instanceof InputError) return runError("SUBAGENT_BAD_ARGS", error.message, { retryable: false });
    throw error;
  }
  if (!deadline?.aborted) return STOPPED;
  const suggestion = 'Raise its "time". Another attempt carries on from what has landed.';
  return runError("SUBAGENT_TIMEOUT", "The team ran out of time.", { retryable: false, suggestion });
}

/** The open board on which a team works: the root's settings, under the team's limits. */
function planOf(
  { settings: root, places }: Context,
  spec: TaskSpec,
  team: Team,
  name: string,
  env: RunRequest["env"],
): Plan {
  const isUnstated = team.usd === null && team.tokens === null;
  // What is passed through by name stays off the record. Inputs and a fan-out's item are the team's to use.
  const values = Object.entries(env).filter(([variable]) => /^AW_(ITEM|INPUT_)/.test(variable));
  const settings: Plan["settings"] = {
    base: null,
    land: "together",
    onRateLimit: root.onRateLimit,
    setup: root.setup,
    copy: root.copy,
    checks: root.checks,
    slot: root.slot,
    // The root has checked the base, and runs the final checks.
    fixesChecks: true,
    pauseAfter: root.pauseAfter,
    env: { ...root.env, ...spec.env, ...Object.fromEntries(values) },
    concurrency: team.concurrency ?? root.concurrency,
    budget: isUnstated ? DEFAULT_BUDGET : { usd: team.usd, tokens: team.tokens },
    isBudgetDefault: isUnstated || (root.isBudgetDefault && team.usd === root.budget.usd),
  };
  const { agents: workers, namedChecks } = team;
  const source = {
    args: ["run", "--board", places.name],
    open: { goal: null, isDraft: false, workers, namedChecks, team },
  };
  function refuse(problems: readonly { message: string }[]): never {
    throw new InputError("INVALID_PLAN", problems.map(({ message }) => message).join("\n"));
  }
  return { name, source, settings, tasks: [], namedChecks, digest: digest(JSON.stringify([settings, team])), refuse };
}

/** A fallback must not hand a task to an agent that the team may not use. */
function narrowed(config: Config, { agents, namedChecks }: Team): Config {
  const within = Object.entries(config.agents).map(([name, agent]) => [
    name,
    agents === null || agents.includes(agent.fallback ?? "") ? agent : { ...agent, fallback: undefined },
  ]);
  return { ...config, checks: { ...namedChecks }, agents: Object.fromEntries(within) };
}

/** Tells the root's listener of what happens to the team's tasks, under the ids that they have from there. */
function relay({ ledger, jobs, onTeamEvent }: Context, { task: team, id }: Delegation, event: BoardEvent): void {
  if (event.type === "dispatched" && event.id === LEAD) {
    ledger.append({ type: "led", task: team, id, lead: event.run }).catch((error) => jobs.fail(error));
  }
  for (const seen of seenFromRoot(team, event)) onTeamEvent?.(seen);
}

/** The team's tip stands for the work's files, and its lead's last words for the answer. Their cost is on its board. */
async function resultOf({ host }: Context, { progress }: Reading): Promise<Pick<RunRequest, "work" | "continues">> {
  const run = progress.attemptsOf(LEAD).at(-1)?.run ?? "";
  const { work } = new RunFolder(host.runsDir, run).readOutcome();
  if (!work) throw new Error(`The lead's run ${run} passed with no report.`);
  const { tree } = await requireCommit(host.repository, progress.tip);
  return {
    continues: { run, tree },
    work: { kind: "done", report: { ...work, model: null, usage: null, cost_usd: null } },
  };
}
