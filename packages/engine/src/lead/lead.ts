import { RunFolder, type Work } from "@aw/runner";
import { withFallbacks } from "../decide/accounts.ts";
import { grantOf, shareOf } from "../decide/admit.ts";
import { InputError } from "../input/error.ts";
import { carryOut } from "../loop/attempt.ts";
import type { Context } from "../loop/context.ts";
import { napUntil, OUT_OF_BUDGET } from "../loop/dispatch.ts";
import type { Control } from "../loop/engine.ts";
import { type Assignment, type RunOrder, requestRun } from "../loop/request-run.ts";
import { DEFAULT_AGENT } from "../plan/compile-task.ts";
import { charterOf, type Plan, type TaskSpec } from "../plan/plan.ts";
import { type Ending, type RunOptions, runBoard } from "../run/run-plan.ts";
import type { Reading } from "../status/read.ts";
import { runsDirOf } from "../store/places.ts";
import { LEAD } from "../store/tasks.ts";
import { requireAgent, workersFor } from "./agents.ts";
import { leadBrief } from "./brief.ts";
import { Desk } from "./desk.ts";
import { isBusy } from "./news.ts";
import { leadTools } from "./tools.ts";

// A lead mostly waits, and its budget is what bounds it.
const LEAD_TIMEOUT_MS = 24 * 60 * 60 * 1000;
/** It holds its reservation all along, so it takes a small one, and another when that runs out. */
const LEAD_SHARERS = 4;

/** The way from a lead's process to its tools. */
export interface Line extends AsyncDisposable {
  /** Starts an MCP server that offers them. */
  readonly server: { readonly command: string; readonly args: string[] };
  /** What that server needs in its environment, and what it must be able to read from a sandbox. */
  readonly env: Record<string, string>;
  readonly readable: readonly string[];
}

export interface LeadOptions extends RunOptions {
  readonly goal: string;
  /** By default, as the board has them. */
  readonly agent?: string;
  readonly model?: string;
  /** What the lead's last answer must satisfy. */
  readonly resultSchema?: TaskSpec["resultSchema"];
  /** @internal For a team: the index `from` which its lead's runs count, and how many teams share the budget. */
  readonly team?: { readonly from: number; readonly peers: number };
}

/** Runs an open board with a lead agent that plans it. A lead that was interrupted carries on; one that finished does not. */
export function leadBoard(plan: Plan, given: LeadOptions): Promise<Ending> {
  const charter = charterOf(plan.source);
  const options =
    given.agent === undefined
      ? { ...given, agent: charter?.lead?.agent, model: given.model ?? charter?.lead?.model }
      : given;
  const { project, config, team } = options;
  const { connect } = config;
  if (!connect) throw new InputError("INVALID_CONFIG", 'A lead needs its tools. Give the configuration a "connect".');
  const isDraft = charter?.isDraft ?? false;
  const agent = requireAgent(options.agent ?? DEFAULT_AGENT, config, plan.settings, project.env);
  const agents = workersFor(plan, config, project.env);

  const companion = async (control: Control, signal: AbortSignal): Promise<void> => {
    const { context } = control;
    const hasFinished = context.progress.attemptsOf(LEAD).slice(team?.from).at(-1)?.sealed?.verdict === "passed";
    if (hasFinished && !team && context.board.list().length > 0) return;
    await using desk = await Desk.open({ project, config, places: context.places, agents, isDraft });
    if (!desk) throw new Error("The board was not opened.");
    desk.engine = control;
    const task = { ...assignment(options, agent, isDraft), sharers: LEAD_SHARERS * (team?.peers ?? 1) };
    if (!hasFinished || !team) await lead(control, task, () => connect(leadTools(desk)), signal);
    // A team's tasks may be waiting for a slot that another board holds, with nothing else to keep its engine alive.
    if (team) await desk.until(() => !isBusy(desk) || undefined, signal);
  };
  return runBoard(plan, options, { companion });
}

function assignment(
  { goal, model, resultSchema }: LeadOptions,
  agent: string,
  isDraft: boolean,
): Assignment & { agent: string } {
  const work = { kind: "agent", agent, model: model ?? null, prompt: leadBrief(goal, isDraft) } as const;
  const limits = { changes: "optional", verify: "auto", retries: 0, timeoutMs: LEAD_TIMEOUT_MS } as const;
  const spec = { name: LEAD, work, dependsOn: [], scope: [], checks: [], env: {}, resultSchema, ...limits };
  return { id: LEAD, dependsOn: [], comments: [], spec, agent };
}

/** Runs the lead, and again for as long as it is cut short through no fault of its own. */
async function lead(
  control: Control,
  task: Assignment & { agent: string; sharers: number },
  connect: () => Promise<Line>,
  signal: AbortSignal,
) {
  const { context, job } = control;
  const { config, ledger, progress, settings, jobs } = context;
  // The lead is not checked and lands nothing, so it needs none of the board's set-up.
  const bare: Context = {
    ...context,
    settings: { ...settings, setup: null, copy: [], checks: [] },
    isSandboxed: () => true,
  };
  for (let isDue = true; isDue && !signal.aborted; ) {
    const agent = await firstUnpaused(context, task.agent, signal);
    if (!agent) return;
    const taken = [progress.spent, ...jobs.live.flatMap(({ grant }) => grant?.reserved ?? [])];
    const share = shareOf(settings.budget, taken, context.crew.besides(context.places.name), {
      sharers: task.sharers,
      mayWait: false,
    });
    if (!share) return ledger.append({ type: "paused", agents: [agent], error: OUT_OF_BUDGET });
    job.grant = grantOf(config, agent, share);

    await using line = await connect();
    const order = await requestRun(bare, task, job.grant);
    await ledger.append(order.dispatched);
    await carryOut(context, withLine(order, line), job, signal);
    const { sealed } = progress.attempts.get(order.dispatched.run) ?? {};
    isDue = sealed?.waived === true || sealed?.verdict === "interrupted";
  }
}

/** The agent or its fallback, once a rate limit on them has reset. Undefined if none will be usable. */
async function firstUnpaused({ config, ledger, settings }: Context, name: string, signal: AbortSignal) {
  while (!signal.aborted) {
    const pauses = withFallbacks(config, name).map((agent) => ({ agent, pause: ledger.history.pauseOf(agent) }));
    const usable = pauses.find(({ pause }) => !pause || pause.code === OUT_OF_BUDGET.code);
    const resets = pauses.flatMap(({ pause }) => (pause?.retry_at ? Date.parse(pause.retry_at) : []));
    if (usable || resets.length === 0 || settings.onRateLimit === "stop") return usable?.agent;
    await napUntil(Math.min(...resets), signal);
  }
  return undefined;
}

function withLine({ request, dispatched }: RunOrder, { server, env, readable }: Line): RunOrder {
  const sandbox = request.sandbox && { ...request.sandbox, readable: [...request.sandbox.readable, ...readable] };
  return {
    dispatched,
    request: {
      ...request,
      sandbox,
      env: { ...request.env, ...env },
      work: withServer(request.work, { ...server, env }),
    },
  };
}

function withServer(work: Work, aw: Line["server"] & Pick<Line, "env">): Work {
  if (work.kind !== "agent" || !["claude", "codex"].includes(work.agent.kind)) return work;
  return { ...work, agent: { profile: "slim-ro", ...work.agent, mcp: { ...work.agent.mcp, aw } } };
}

/** What the lead said last. */
export function leadAnswer({ project, progress }: Reading): string {
  const last = progress.attemptsOf(LEAD).findLast(({ sealed }) => sealed);
  return (last && new RunFolder(runsDirOf(project), last.run).readOutcome().work?.answer) ?? "";
}
