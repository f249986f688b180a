import { resolve } from "node:path";
import type { Check } from "@aw/evidence";
import { InputError } from "../input/error.ts";
import type { Problem } from "../input/problems.ts";
import { suggest } from "../input/suggest.ts";
import { MIB, readTextFile } from "../input/text-file.ts";
import { objectiveOf } from "../teams/terms.ts";
import { withCandidates } from "./compile-candidates.ts";
import { withFlow } from "./compile-flow.ts";
import { withTeam } from "./compile-team.ts";
import type { Params } from "./params.ts";
import {
  type Authority,
  DEFAULT_AGENT_RETRIES,
  DEFAULT_TIMEOUT_MS,
  type Reviewer,
  type TaskSpec,
  type TaskWork,
  type Variables,
} from "./plan.ts";
import { MAX_PROMPT_MIB, type PlanDocument, type TaskDocument } from "./schema.ts";

export const DEFAULT_AGENT = "claude";

const KINDS = ["prompt", "prompt_file", "run", "gate", "team"] as const;
const AGENT_KEYS = ["agent", "model", "permissions", "candidates", "pick"] as const;
const WORKER_KEYS = [
  ...AGENT_KEYS,
  "scope",
  "changes",
  "verify",
  "retries",
  "timeout",
  "checks",
  "env",
  "tier",
  "runs_on",
  "completion",
  "review",
  "result_schema",
  "inputs",
  "for_each",
] as const;

const GATE_KEYS = ["approval_for"] as const;
const MISPLACED = {
  gate: new Set<string>(WORKER_KEYS),
  command: new Set<string>([...AGENT_KEYS, ...GATE_KEYS]),
  agent: new Set<string>(GATE_KEYS),
};

/** What a task is compiled against. */
export interface TaskContext {
  readonly plan: Pick<PlanDocument, "defaults" | "checks" | "params">;
  /** The folder that `prompt_file` is relative to. */
  readonly dir: string;
  readonly agents: readonly string[];
  readonly params?: Params;
  /** What the plan can hand on to a team. */
  readonly root?: Authority;
  readonly namedChecks?: Readonly<Record<string, Check>>;
  resolveCheck(check: Check): Check;
  complain(key: keyof TaskDocument, message: string): void;
}

export function toVariables(env: PlanDocument["env"] = {}): Variables {
  return Array.isArray(env) ? Object.fromEntries(env.map((name) => [name, null])) : env;
}

/** Fills in a task's defaults. The result is only good if there was no complaint. */
export function compileTask(task: TaskDocument, context: TaskContext): TaskSpec {
  const work = workOf(task, context);
  let key: keyof TaskDocument;
  for (key in task) {
    if (!MISPLACED[work.kind].has(key) || task[key] === undefined) continue;
    context.complain(
      key,
      `task "${task.id}" is ${work.kind === "agent" ? "an agent's" : `a ${work.kind}`}, so "${key}" does not apply. Remove it.`,
    );
  }

  const { defaults } = context.plan;
  const given: Partial<TaskDocument> = work.kind === "gate" ? {} : defaults ? Object.assign({}, defaults, task) : task;
  const checks = (task.checks ?? []).map(context.resolveCheck);
  const isChecked = work.kind !== "gate" && checks.length + (context.plan.checks?.length ?? 0) > 0;
  if (given.verify === "checks" && !isChecked) {
    context.complain(
      "verify",
      `task "${task.id}" is verified by checks, and has none. Add "checks", or remove "verify".`,
    );
  }
  const review = given.review === undefined ? undefined : reviewerOf(given.review, context);
  const spec: TaskSpec = {
    name: task.id,
    work,
    dependsOn: dependenciesOf(task),
    scope: given.scope ?? [],
    checks,
    env: toVariables(task.env),
    changes: given.changes ?? (work.kind === "agent" ? "required" : "optional"),
    verify: given.verify ?? (isChecked ? "checks" : work.kind === "command" || review ? "auto" : "leader"),
    retries: given.retries ?? (work.kind === "agent" ? DEFAULT_AGENT_RETRIES : 0),
    timeoutMs: given.timeout ?? DEFAULT_TIMEOUT_MS,
    completion: given.completion,
    tier: given.tier,
    runsOn: given.runs_on,
    permissions: given.permissions,
    review,
  };
  const flowing = withFlow(withTeam(spec, task, context), task, context);
  return withCandidates(flowing, task, context, (agent) => knownAgent(agent, "candidates", context));
}

function dependenciesOf({ depends_on: ids = [], approval_for: subject }: TaskDocument): string[] {
  return subject === undefined || ids.includes(subject) ? ids : [...ids, subject];
}

/** Gates whose subject has no one run that could be reviewed. */
export function unreviewable(tasks: readonly TaskSpec[]): Problem[] {
  if (!tasks.some(({ work }) => work.kind === "gate" && work.approvalFor)) return [];
  const runless = new Set(tasks.filter(({ work, forEach }) => forEach || work.kind === "gate").map(({ name }) => name));
  return tasks.flatMap(({ work }, index) => {
    if (work.kind !== "gate" || !runless.has(work.approvalFor ?? "")) return [];
    const message = `"${work.approvalFor}" has no single run to review. Name an agent's task or a command, with no "for_each" or "candidates".`;
    return { path: ["tasks", index, "approval_for"], message };
  });
}

function reviewerOf(given: NonNullable<TaskDocument["review"]>, context: TaskContext): Reviewer {
  const { agent = DEFAULT_AGENT, model = null, prompt = "" } = typeof given === "string" ? { agent: given } : given;
  return { agent: knownAgent(agent, "review", context), model, prompt: prompt.trim() };
}

function knownAgent(agent: string, key: keyof TaskDocument, { agents, complain }: TaskContext): string {
  if (!agents.includes(agent)) {
    const cure = `${suggest(agent, agents, "agents")} A new one goes under [agents] in the configuration.`;
    complain(key, `unknown agent "${agent}". ${cure}`);
  }
  return agent;
}

function workOf(task: TaskDocument, context: TaskContext): Exclude<TaskWork, { kind: "self" }> {
  const kinds = KINDS.filter((kind) => task[kind] !== undefined);
  if (kinds.length !== 1) {
    const has = kinds.length === 0 ? "nothing to do" : `both "${kinds[0]}" and "${kinds[1]}"`;
    context.complain(kinds[1] ?? "id", `task "${task.id}" has ${has}. Give it exactly one of ${KINDS.join(", ")}.`);
  }
  if (task.gate !== undefined) return { kind: "gate", question: task.gate.trim(), approvalFor: task.approval_for };
  if (task.run !== undefined) return { kind: "command", command: task.run };

  const { defaults } = context.plan;
  const { agent = defaults?.agent ?? DEFAULT_AGENT, model = defaults?.model ?? null, team } = task;
  if (team) {
    const [lead = ""] = [team.lead ?? agent, ...(team.agents ?? [])].map((name) => knownAgent(name, "team", context));
    return { kind: "agent", agent: lead, model, prompt: objectiveOf(team.objective, team.deliverables) };
  }
  return { kind: "agent", agent: knownAgent(agent, "agent", context), model, prompt: promptOf(task, context).trim() };
}

function promptOf({ id, prompt = "", prompt_file: file }: TaskDocument, { dir, complain }: TaskContext): string {
  if (file === undefined) {
    // No character takes more than three bytes, and counting them is slow.
    if (prompt.length * 3 > MAX_PROMPT_MIB * MIB && Buffer.byteLength(prompt) > MAX_PROMPT_MIB * MIB) {
      complain("prompt", `the prompt of task "${id}" is past the limit of ${MAX_PROMPT_MIB} MiB. Shorten it.`);
    }
    return prompt;
  }
  try {
    const text = readTextFile(resolve(dir, file), `the prompt file ${resolve(dir, file)}`, MAX_PROMPT_MIB);
    if (text.trim() === "") complain("prompt_file", `the prompt file ${file} is empty. Write the prompt in it.`);
    return text;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    complain("prompt_file", error.message);
    return "";
  }
}
