import type { Budget, Settings, Team, Variables } from "../plan/plan.ts";
import { toYaml } from "../plan/to-yaml.ts";
import type { Reading } from "../status/read.ts";
import { slug } from "../store/places.ts";
import { type BoardTask, specOf } from "../store/tasks.ts";

const unlessEmpty = <T>(items: readonly T[]) => (items.length > 0 ? items : undefined);

/** An open board's tasks as the text of a plan file called `name`. A self-task becomes a gate. */
export function exportPlan({ tasks }: Reading, settings: Settings, name: string): string {
  const ids = new Map<string, string>();
  const used = new Set<string>();
  for (const { id, subject } of tasks.list()) {
    const words = slug(subject).split("-").slice(0, 4).join("-") || "task";
    ids.set(id, used.has(words) ? `${words}-${id}` : words);
    used.add(ids.get(id) ?? words);
  }
  const named = tasks.list().flatMap((task) => Object.entries(specOf(task).team?.namedChecks ?? {}));
  const document = {
    name,
    ...settingsOf(settings),
    named_checks: unlessEmpty(named) && Object.fromEntries(named),
    tasks: tasks.list().map((task) => taskOf(task, ids, settings.budget)),
  };
  return toYaml(JSON.parse(JSON.stringify(document)));
}

function settingsOf({ concurrency, budget, isBudgetDefault, setup, copy, env, checks }: Settings) {
  const amounts = Object.entries(budget).filter(([, amount]) => amount !== null && !isBudgetDefault);
  return {
    concurrency,
    budget: unlessEmpty(amounts) && Object.fromEntries(amounts),
    setup: setup ? (setup.inputs === null ? setup.run : setup) : undefined,
    copy: unlessEmpty(copy),
    env: environmentOf(env),
    checks: unlessEmpty(checks),
  };
}

const environmentOf = (env: Variables) =>
  unlessEmpty(Object.keys(env)) && (Object.values(env).includes(null) ? Object.keys(env) : env);

function taskOf(task: BoardTask, ids: ReadonlyMap<string, string>, root: Budget) {
  const { work, scope, checks, changes, verify, team } = specOf(task);
  const common = { id: ids.get(task.id), depends_on: unlessEmpty(task.dependsOn.map((id) => ids.get(id))) };
  if (work.kind !== "agent") return { ...common, gate: `${task.subject}\n\n${task.description}`.trim() };
  const { agent, model, prompt } = work;
  return {
    ...common,
    agent: team ? undefined : agent,
    model: model ?? undefined,
    scope: unlessEmpty(scope),
    checks: unlessEmpty(checks),
    changes,
    verify,
    ...(team ? { team: { objective: prompt, lead: agent, ...limitsOf(team, root) } } : { prompt }),
  };
}

/** What it only inherits is left out, or a default budget would become one that a person had set. */
function limitsOf(team: Team, root: Budget) {
  const { agents, models, checks, workers, concurrency, retries, timeMs } = team;
  const [usd, tokens] = (["usd", "tokens"] as const).map((unit) => (team[unit] === root[unit] ? null : team[unit]));
  const stated = (limits: object) => Object.fromEntries(Object.entries(limits).filter(([, limit]) => limit !== null));
  const time = timeMs === null ? null : `${timeMs / 1000}s`;
  return stated({ agents, models, checks, budget: stated({ usd, tokens, workers, concurrency, retries, time }) });
}
