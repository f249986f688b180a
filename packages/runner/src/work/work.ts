import { mkdirSync } from "node:fs";
import { argvOf, commandText, type RunError, type WorkReport } from "@aw/evidence";
import { type Agent, prepareSubagent, type SubagentRequest, type SubagentResult } from "@aw/subagent";
import { attendAgent, type Company } from "../attend/agent.ts";
import { attendCommand } from "../attend/command.ts";
import { runError, unlessDiskFailed } from "../record/errors.ts";
import { recordEvent } from "../record/events.ts";
import type { RunFolder } from "../record/folder.ts";
import type { AgentWork, RunRequest, Work } from "../request.ts";
import { agentAnswer, commandAnswer, commandResult, type JsonSchema } from "./answer.ts";
import { commandEnvironment, processOptions, runCommand, type Site, taskVariables } from "./site.ts";

export interface Worked {
  readonly report: WorkReport;
  readonly error: RunError | null;
}

/** Work that is ready to start, described first so that the contract can record it. */
export interface ReadyWork {
  readonly argv: string[];
  readonly envNames: string[];
  run(): Promise<Worked>;
}

/** Where the work's own output goes. */
export const LOG = "output.log";

/** The report of work that said nothing. */
export const SILENT: WorkReport = {
  succeeded: false,
  answer: "",
  exit_code: null,
  session_id: null,
  model: null,
  usage: null,
  cost_usd: null,
};

export async function readyWork(site: Site, request: RunRequest): Promise<ReadyWork | RunError> {
  const { work } = request;
  if (work.kind === "refused") return work.error;
  if (work.kind === "agent") return readyAgent(site, request, work);
  const envNames = [...Object.keys(commandEnvironment(site.host, site.conditions)), "AW_RUN_ID", "AW_SPAWN_IDS"];
  if (work.kind === "done") return { argv: [], envNames, run: async () => ({ report: work.report, error: null }) };
  const { patrol } = site.host;
  const run = (where: Site) => workCommand(where, work, request.resultSchema);
  return { argv: argvOf(work.command), envNames, run: () => (patrol ? attendCommand(site, patrol, run) : run(site)) };
}

async function workCommand(site: Site, { command }: Work & { kind: "command" }, schema?: JsonSchema): Promise<Worked> {
  const { fault, ending, exitCode, stdout, tail } = await runCommand(site, command, LOG);
  const report = { ...SILENT, succeeded: !fault, ...commandAnswer(stdout), exit_code: exitCode };
  if (schema && !fault) {
    const result = await commandResult(stdout, schema);
    if ("code" in result) return { report: { ...report, succeeded: false }, error: result };
    return { report: { ...report, is_cut: undefined, ...result }, error: null };
  }
  const codes: Partial<Record<typeof ending, string>> = {
    timeout: "SUBAGENT_TIMEOUT",
    stopped: "SUBAGENT_STOPPED",
    overflow: "SUBAGENT_OUTPUT_TOO_LARGE",
  };
  const code = codes[ending] ?? "SUBAGENT_FAILED";
  return { report, error: fault ? runError(code, `The command ${fault}.`, { output: tail }) : null };
}

async function readyAgent(site: Site, request: RunRequest, work: AgentWork) {
  const { patrol } = site.host;
  const { task, retryOf, permissions } = request;
  const company = patrol && { job: null, task, retryOf, permissions, patrol, onNews: patrol.onNews };
  const prepared = await prepareAgent(work, site.folder, company, {
    ...processOptions(site, LOG),
    hostEnv: site.host.env,
    env: taskVariables(site.conditions),
    allowedCommands: request.checks.map(commandText),
    schema: request.resultSchema,
    onActivity: request.onActivity,
  });
  if (!prepared.ok) return agentError(unlessDiskFailed(prepared));
  const run = async () => agentWorked(unlessDiskFailed(await prepared.run()));
  return { argv: prepared.argv, envNames: prepared.envNames, run };
}

/** Readies an agent to work in `surroundings` and report to `folder`. Nothing is written until it runs. */
export async function prepareAgent(
  work: AgentWork,
  folder: RunFolder,
  company: Company | undefined,
  given: Omit<SubagentRequest, "agent" | "prompt">,
): ReturnType<typeof prepareSubagent> {
  const attended = company && attendAgent(work, folder, company, given);
  const surroundings = { ...given, ...attended?.request };
  const prepared = await prepareSubagent({
    ...surroundings,
    ...work.options,
    agent: work.isReadOnly ? readOnly(work.agent) : work.agent,
    provider: work.provider,
    model: work.model,
    prompt: work.prompt,
    stderrLog: folder.file("stderr.log"),
    stateDir: work.conversationDir,
    resume: work.resume,
    maxBudgetUsd: work.limits.usd ?? undefined,
    maxTokens: work.limits.tokens ?? undefined,
    onActivity(activity) {
      if (activity.type === "session") recordEvent(folder, { type: "conversation", session_id: activity.sessionId });
      surroundings.onActivity?.(activity);
    },
  });
  if (!prepared.ok) return prepared;
  return {
    ...prepared,
    run() {
      mkdirSync(work.conversationDir, { recursive: true, mode: 0o700 });
      if (work.agent.kind !== "command") recordEvent(folder, { type: "conversing", dir: work.conversationDir });
      return attended ? attended.around(prepared.run) : prepared.run();
    },
  };
}

/** A command has no tools to take away. Its run is judged by whether it changed anything. */
const readOnly = (agent: Agent): Agent =>
  agent.kind === "command" ? agent : { ...agent, profile: "slim-ro", tools: undefined, permission_mode: undefined };

export function agentWorked(result: SubagentResult): Worked {
  const { exit_code, model, usage, total_cost_usd: cost_usd } = result;
  const session_id = !result.ok && result.resume_not_found ? null : result.session_id;
  const answer = result.ok ? agentAnswer(result.result, result.structured_output) : { answer: "" };
  const report = { succeeded: result.ok, ...answer, exit_code, session_id, model, usage, cost_usd };
  return { report, error: result.ok ? null : agentError(result) };
}

function agentError(failure: SubagentResult & { ok: false }): RunError {
  const { error_code, error_msg, detail: output, suggestion, retryable, retry_at, cap } = failure;
  if (failure.resume_not_found) return runError("RESUME_FAILED", error_msg);
  if (cap === "usd" || cap === "tokens") {
    return runError("BUDGET_EXHAUSTED", "The agent used up its share of the budget.", {
      suggestion: 'Raise "budget".',
    });
  }
  return runError(error_code, error_msg, { output, suggestion, retryable, retry_at });
}
