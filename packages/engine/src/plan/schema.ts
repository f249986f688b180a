import { TIERS } from "@aw/evidence";
import * as z from "zod";
import { type Problem, validate } from "../input/problems.ts";
import { teamSchema } from "./compile-team.ts";
import {
  check,
  choice,
  command,
  duration,
  either,
  environment,
  flag,
  innerGlob,
  innerPath,
  list,
  number,
  table,
  text,
  word,
} from "./fields.ts";
import { flowKeys, paramsSchema, reviewSchema } from "./flow-schema.ts";

export const MAX_TASKS = 100_000;
export const MAX_PLAN_MIB = 32;
export const MAX_PROMPT_MIB = 8;

const defaultable = {
  agent: word.optional().describe("A configured agent's name. `claude` by default."),
  model: word.optional().describe("A model's name, or `fast`, `default` or `strong`."),
  scope: list(word).optional().describe("Globs of the files that it may change. A leading `!` protects."),
  changes: choice(["required", "optional", "none"])
    .optional()
    .describe("Whether it must, may or must not change files."),
  verify: choice(["checks", "auto", "leader"]).optional().describe("What decides that it may land."),
  retries: number(z.int().min(0).max(100))
    .optional()
    .describe("Further attempts after a failure. By default 1 for an agent and 0 for a command."),
  timeout: duration.optional().describe("The longest that its work, its setup or one check may take. `1h` by default."),
  completion: choice(["required", "optional"])
    .optional()
    .describe("Whether it must hand over an account of its work that the facts bear out."),
  tier: choice(TIERS).optional().describe("Its risk. Who started a `high` or `critical` run cannot accept it."),
  runs_on: word.optional().describe("The queue of a worker fleet that takes it. One machine ignores this."),
  review: reviewSchema.optional(),
  permissions: choice(["deny", "ask"]).optional().describe("Whether an agent's request for more waits for a person."),
};

const taskKeys = {
  id: word.describe("Any text or number."),
  prompt: text.optional().describe("What an agent is to do."),
  prompt_file: word.optional().describe("A file that holds the prompt, relative to the plan."),
  run: command.optional().describe("A command: text for `sh -c`, or a list as an argv."),
  gate: text.optional().describe("A question that a person must approve."),
  approval_for: word
    .optional()
    .describe("For a gate: the task whose review, by `aw review accept` or `decline`, decides it."),
  team: teamSchema.optional().describe("A lead agent that plans the task, and has workers do it."),
  depends_on: list(word).optional().describe("Ids of the tasks that must land first."),
  checks: list(check).optional().describe("Commands that must pass, besides the plan's."),
  env: environment.optional().describe("Variables, besides the plan's."),
  ...flowKeys,
  ...defaultable,
};

const setupSchema = either(
  (value) => typeof value === "object" && !Array.isArray(value),
  table({
    run: command.describe("The command."),
    inputs: list(word).optional().describe("Globs of the files that it reads. It runs again when they differ."),
    keep: list(innerGlob).optional().describe("Paths or globs that it makes, which outlive a task."),
  }),
  command,
);

const NO_TASKS = 'is missing or empty. List at least one; "aw init" writes an example.';

export const planSchema = table({
  $schema: text.optional().describe("Where an editor finds this schema. aw ignores it."),
  name: word.optional().describe("Names the board and the branch `aw/<name>`. The file's name by default."),
  base: word.optional().describe("The branch, tag or commit that the work starts from. HEAD by default."),
  land: choice(["together", "separate"])
    .optional()
    .describe("Whether all tasks land on one branch, or each on a branch of its own, `aw/<name>-<task>`."),
  params: paramsSchema.optional(),
  concurrency: number(z.int().min(1).max(1024)).optional().describe("How many tasks run at once. 4 by default."),
  budget: table({
    usd: number(z.number().positive()).optional().describe("In US dollars."),
    tokens: number(z.int().positive()).optional().describe("In tokens."),
  })
    .optional()
    .describe("The most that the agents may spend in all."),
  on_rate_limit: choice(["wait", "stop"]).optional().describe("Whether to wait for a provider's limit to reset."),
  setup: setupSchema.optional().describe("Readies a worktree, for instance by installing packages."),
  copy: list(innerPath).optional().describe("Untracked files that tasks need. They are never committed."),
  env: environment.optional().describe("Variables to set, or a list of names to pass through."),
  checks: list(check).optional().describe("Commands that must pass on every tree that lands."),
  final_checks: list(check).optional().describe("Commands that must pass once, on the finished tip."),
  fixes_checks: flag.optional().describe("The checks fail at the start, and the tasks are meant to fix them."),
  pause_after: number(z.int().min(0))
    .optional()
    .describe("How many tasks in a row may fail the same way before no more start. 3 by default; 0 never pauses."),
  slot: table({
    setup: command.optional().describe("Starts it, before the worktree's first task."),
    teardown: command.optional().describe("Stops it, when aw ends."),
  })
    .optional()
    .describe("Commands that start and stop what one worktree needs, such as a database."),
  named_checks: z.record(z.string(), check).optional().describe("Commands that `checks` can refer to by name."),
  defaults: table(defaultable).optional().describe("Values for the tasks that give none."),
  tasks: z
    .array(table(taskKeys), { error: ({ input }) => (input === undefined ? NO_TASKS : undefined) })
    .min(1)
    .max(MAX_TASKS)
    .describe("The work, in any order."),
});

type Parsed = ReturnType<typeof validate<typeof planSchema>>;

/** Compiling a schema takes as long as parsing about this many tasks without. */
const MANY_TASKS = 500;

function parseWhole(document: unknown): Parsed {
  const parsed = validate(planSchema, document, { jitless: Object(document).tasks?.length < MANY_TASKS });
  return "problems" in parsed ? { problems: parsed.problems.map(withHome) } : parsed;
}

/** Says where a key belongs that is only at the wrong level. */
function withHome(problem: Problem): Problem {
  const { path, isKey } = problem;
  const key = String(path.at(-1));
  const at = (home: string) => ({ ...problem, message: `unknown key "${key}" here. Put it ${home}.` });
  if (!isKey) return problem;
  if (path.length === 1 && Object.hasOwn(taskKeys, key) && key !== "id")
    return at(Object.hasOwn(defaultable, key) ? 'on a task, or under "defaults"' : "on a task");
  const isOnTask = path[0] === "tasks" ? path.length === 3 : path[0] === "defaults" && path.length === 2;
  // A task's "name" is its id, and is told so.
  const isPlans = Object.hasOwn(planSchema.out.shape, key) && key !== "name" && key !== "tasks";
  return isOnTask && isPlans ? at('at the top of the plan, beside "tasks"') : problem;
}

/**
 * Parses a plan. The tasks of a large one go through compiled code, made for only the keys that they use. If that finds
 * anything wrong, the whole schema says what.
 */
export function parsePlan(document: unknown): Parsed {
  const { tasks } = Object(document);
  if (!Array.isArray(tasks) || tasks.length < MANY_TASKS || tasks.length > MAX_TASKS) return parseWhole(document);
  const used = new Set(["id"]);
  for (const task of tasks) for (const key in task) used.add(key);
  const folded = new Set([...used].map((key) => key.toLowerCase()));
  const keys = Object.fromEntries(Object.entries(taskKeys).filter(([key]) => folded.has(key))) as typeof taskKeys;
  const { data } = z.compile(z.array(table(keys))).safeParse(tasks);
  const rest = parseWhole(data ? { ...Object(document), tasks: tasks.slice(0, 1) } : document);
  return data && "data" in rest ? { data: { ...rest.data, tasks: data } } : rest;
}

export type PlanDocument = z.output<typeof planSchema>;
export type TaskDocument = PlanDocument["tasks"][number];
