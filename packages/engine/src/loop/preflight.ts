import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import type { Runner } from "@aw/runner";
import { childEnvironment, findProgram, kindProblem, measuresCost, measuresTokens, programOf } from "@aw/subagent";
import { branchesNamed, type Commit, type Repository, requireSigner, requireUsable } from "@aw/worktree";
import { agentOf, type Config } from "../config/config.ts";
import { withFallbacks } from "../decide/accounts.ts";
import { UNLIMITED } from "../decide/budget.ts";
import { InputError } from "../input/error.ts";
import type { Problem } from "../input/problems.ts";
import { isOpen, type Plan, type Settings, scriptOf } from "../plan/plan.ts";
import { resultSchemaProblems } from "../plan/result-schemas.ts";
import { branchNameOf } from "../stacks/branches.ts";
import type { History } from "../store/history.ts";
import type { Places, Project } from "../store/places.ts";
import { FIRST_OPEN_LOG, logFileOf } from "../store/task-log.ts";
import { agentNamesOf, agentsOf } from "../store/tasks.ts";
import { requireNotRenamed } from "./renamed-plan.ts";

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
  readonly runner?: Runner;
}

/** Refuses, before anything runs, a plan that cannot run here. `head` is where its work would start. */
export async function preflight(start: Start, repository: Repository, history: History, head: Commit): Promise<void> {
  const [pathProblems] = await Promise.all([
    problemsWithPaths(start, repository, head),
    requireUsable(repository, head.id),
    // An evaluation's trials do not land.
    start.plan.tasks.some(({ trial }) => trial) || requireSigner(repository, head),
    requireOwnName(start, repository, history),
    requireOwnBranches(start, history),
  ]);
  const problems = [...problemsWithAgents(start), ...pathProblems, ...(await resultSchemaProblems(start.plan))];
  if (problems.length > 0) start.plan.refuse(problems);
  if (!history.progress && !start.fresh) requireNotRenamed(start.plan, start.project);
}

export async function requireHead({ objects, location }: Repository): Promise<Commit> {
  const head = await objects.readCommit("HEAD");
  if (head) return head;
  const cure = 'Tasks start from HEAD, so make one: git add -A && git commit -m "Start"';
  throw new InputError("NO_COMMIT", `The repository at ${location.root} has no commit yet. ${cure}`);
}

/** The program that an agent needs, if it is not installed. A relative one may come with the worktree. */
export function missingProgram(config: Config, name: string, env: NodeJS.ProcessEnv): string | undefined {
  const { agent } = agentOf(config, name);
  const unknown = kindProblem(agent.kind);
  if (unknown) return unknown;
  const [program = ""] = programOf(agent);
  if (program.includes("/") && !isAbsolute(program)) return undefined;
  if (findProgram(program, childEnvironment(env))) return undefined;
  const cure = INSTALL[program] ?? "Install it, or correct the agent's command in the configuration";
  return `${program} is not ${isAbsolute(program) ? "an executable file" : "on PATH"}. ${cure}.`;
}

/** Why an agent, or one that it falls back on, cannot work on a board with these settings. `env` is null if it runs elsewhere. */
export function obstacleFor(
  name: string,
  config: Config,
  settings: Pick<Settings, "budget" | "isBudgetDefault">,
  env: NodeJS.ProcessEnv | null,
): string | undefined {
  if (!Object.hasOwn(config.agents, name)) return "it is not configured. Add it under [agents] in the configuration.";
  const { usd, tokens } = settings.isBudgetDefault ? UNLIMITED : settings.budget;
  for (const other of withFallbacks(config, name)) {
    const { agent, provider } = agentOf(config, other);
    const whose = other === name ? "its" : `its fallback ${other}'s`;
    const missing = env && missingProgram(config, other, env);
    if (missing) return missing;
    if (tokens !== null && !measuresTokens(agent)) {
      return `${whose} tokens cannot be counted against a budget. Drop the budget, or use another agent.`;
    }
    if (usd !== null && !measuresCost(agent, provider)) {
      return `${whose} cost cannot be measured against a dollar budget. ${!measuresTokens(agent) ? "Drop the budget, or use another agent" : "Give its provider prices, or budget tokens"}.`;
    }
  }
  return undefined;
}

function problemsWithAgents({ plan, config, project, runner }: Start): Problem[] {
  return agentNamesOf(plan.tasks).flatMap((agent) => {
    const obstacle = obstacleFor(agent, config, plan.settings, runner?.fleet ? null : project.env);
    const index = plan.tasks.findIndex((spec) => agentsOf(spec).includes(agent));
    const message = `task "${plan.tasks[index]?.name}" needs the agent "${agent}", but ${obstacle}`;
    return obstacle ? { path: ["tasks", index, "agent"], message } : [];
  });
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
    const startOver = isOpen(plan.source)
      ? `set the branch aside: git branch -m ${places.branch} ${places.branch}-old`
      : `give the plan another "name", or start over with --fresh, which keeps the old tip under refs/aw/`;
    const cure = `If this is a copy of a repository, the board is with the original. If the board was removed, ${startOver}.`;
    throw new InputError(
      "JOURNAL_MISSING",
      `The branch ${places.branch} exists, but its journal ${places.ledger} is missing. ${cure}`,
    );
  }
  requireSameSource(plan, places, history);
}

async function requireOwnBranches({ plan, places, project }: Start, history: History): Promise<void> {
  if (plan.settings.land !== "separate") return;
  const existing = await branchesNamed(project.location, project.env, `${places.branch}-`);
  const names = plan.tasks.map(({ name }) => branchNameOf(places, name, history));
  const taken = names.find((name) => existing.has(name) && !history.taskBranches.has(name));
  if (taken === undefined) return;
  const cure = `Give the plan another "name", or set the branch aside: git branch -m ${taken} ${taken}-old`;
  throw new InputError("NAME_TAKEN", `A task needs the branch ${taken}, which this board did not make. ${cure}`);
}

/** A board belongs to the plan file that made it, for as long as that file exists. An open board never becomes a plan's. */
export function requireSameSource({ name, source, refuse }: Plan, places: Places, { progress }: History): void {
  const before = progress?.plan?.source;
  const wasOpen = before ? isOpen(before) : existsSync(logFileOf(places, FIRST_OPEN_LOG));
  const file = before && "file" in before ? before.file : undefined;
  const [wasScript, script] = [before && scriptOf(before), scriptOf(source)];
  // A saved workflow is a copy, so it carries on the board of its original.
  const isCopy = wasScript?.isSaved || script?.isSaved;
  const isAnotherFile =
    !isCopy && file !== undefined && existsSync(file) && !("file" in source && source.file === file);
  const changesKind = (before !== undefined || wasOpen) && (wasOpen !== isOpen(source) || !wasScript !== !script);
  if (!isAnotherFile && !changesKind) return;
  const owner = file ?? (wasOpen ? "a board that a lead or aw task made" : "aw run -p");
  refuse([{ path: ["name"], message: `the name "${name}" is used by ${owner}. Choose another name.` }]);
}
