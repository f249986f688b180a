import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { childEnvironment, findProgram, measuresCost } from "@aw/subagent";
import { type Commit, type Repository, requireUsable } from "@aw/worktree";
import { agentOf, type Config } from "../config/config.ts";
import { InputError } from "../input/error.ts";
import type { Problem } from "../input/problems.ts";
import type { Plan } from "../plan/plan.ts";
import type { History } from "../store/history.ts";
import type { Places, Project } from "../store/places.ts";

const INSTALL: Record<string, string> = {
  claude: 'Install it with "npm install -g @anthropic-ai/claude-code"',
  codex: 'Install it with "npm install -g @openai/codex"',
};

export interface Start {
  readonly plan: Plan;
  readonly fresh: boolean;
  readonly project: Project;
  readonly config: Config;
  readonly places: Places;
}

/** Refuses, before anything runs, a plan that cannot run here. Returns the user's HEAD. */
export async function preflight(start: Start, repository: Repository, history: History): Promise<Commit> {
  const head = await requireHead(repository);
  const [pathProblems] = await Promise.all([
    problemsWithPaths(start, repository, head),
    requireUsable(repository, head.id),
    requireOwnName(start, repository, history),
  ]);
  const problems = [...problemsWithAgents(start), ...pathProblems];
  if (problems.length > 0) start.plan.refuse(problems);
  return head;
}

export async function requireHead({ objects, location }: Repository): Promise<Commit> {
  const head = await objects.readCommit("HEAD");
  if (head) return head;
  const cure = 'Tasks start from HEAD, so make one: git add -A && git commit -m "Start"';
  throw new InputError("NO_COMMIT", `The repository at ${location.root} has no commit yet. ${cure}`);
}

/** The program that an agent needs, if it is not installed. A relative one may come with the worktree. */
export function missingProgram(config: Config, name: string, env: NodeJS.ProcessEnv): string | undefined {
  const { kind, command = [kind] } = agentOf(config, name).agent;
  const [program = ""] = typeof command === "string" ? ["sh"] : command;
  if (program.includes("/") && !isAbsolute(program)) return undefined;
  if (findProgram(program, childEnvironment(env))) return undefined;
  const cure = INSTALL[program] ?? "Install it, or correct the agent's command in the configuration";
  return `${program} is not ${isAbsolute(program) ? "an executable file" : "on PATH"}. ${cure}.`;
}

function problemsWithAgents({ plan, config, project }: Start): Problem[] {
  const problems = new Map<string, Problem | undefined>();
  plan.tasks.forEach(({ name: task, work }, index) => {
    if (work.kind !== "agent" || problems.has(work.agent)) return;
    const { agent, provider } = agentOf(config, work.agent);
    const missing = missingProgram(config, work.agent, project.env);
    const isUnmeasured = plan.settings.budget.usd !== null && !measuresCost(agent, provider);
    const unmeasured =
      "its cost cannot be measured against a dollar budget. Give its provider prices, or remove budget.usd.";
    const cause = missing ?? (isUnmeasured ? unmeasured : undefined);
    const message = `task "${task}" needs the agent "${work.agent}", but ${cause}`;
    problems.set(work.agent, cause ? { path: ["tasks", index, "agent"], message } : undefined);
  });
  return [...problems.values()].flatMap((problem) => problem ?? []);
}

async function problemsWithPaths({ plan }: Start, repository: Repository, head: Commit): Promise<Problem[]> {
  const { copy, setup } = plan.settings;
  const keep = setup?.keep ?? [];
  const tracked = await repository.tracked(head.id, [...copy, ...keep]);
  const check = (paths: readonly string[], at: string[]) =>
    paths.flatMap((path, index) => {
      const isMissing = paths === copy && !existsSync(join(repository.location.root, path));
      const message = tracked.includes(path)
        ? `git tracks "${path}", so every worktree has it already. List only untracked paths here.`
        : isMissing &&
          `"${path}" does not exist in ${repository.location.root}. Create it, or remove it from the list.`;
      return message ? { path: [...at, index], message } : [];
    });
  return [...check(copy, ["copy"]), ...check(keep, ["setup", "keep"])];
}

async function requireOwnName({ plan, fresh, places }: Start, repository: Repository, history: History) {
  const [branch, blocking] = await Promise.all(
    [places.branch, "aw"].map((name) => repository.objects.readCommit(`refs/heads/${name}`)),
  );
  if (blocking) {
    throw new InputError(
      "NAME_TAKEN",
      `The branch "aw" keeps git from making ${places.branch}. Rename it: git branch -m aw aw-old`,
    );
  }
  if (branch && !history.progress && !fresh) {
    const cure = `Restore it, give the plan another "name", or start over with --fresh, which keeps the old tip under refs/aw/.`;
    throw new InputError(
      "JOURNAL_MISSING",
      `The branch ${places.branch} exists, but its journal ${places.ledger} is missing. ${cure}`,
    );
  }
  requireSameSource(plan, history);
}

/** A board belongs to the plan file that made it, for as long as that file exists. */
export function requireSameSource(plan: Plan, { progress }: History): void {
  const before = progress?.plan?.source;
  if (!before || !("file" in before) || !existsSync(before.file)) return;
  if ("file" in plan.source && plan.source.file === before.file) return;
  plan.refuse([
    { path: ["name"], message: `the name "${plan.name}" is used by ${before.file}. Give this plan another "name".` },
  ]);
}
