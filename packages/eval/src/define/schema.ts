import { fields, MAX_TASKS } from "@aw/engine/trials";
import * as z from "zod";

const { choice, command, either, innerPath, isTable, list, number, table, text, word } = fields;

/** A key that means what it does in a plan. The plan's compiler judges it. */
const asInPlan = z.unknown().optional();

const flag = choice(["true", "false"])
  .or(z.boolean())
  .transform((value) => String(value) === "true");

const acceptanceSchema = either(
  isTable,
  table({
    run: command,
    name: word.optional(),
    junit: innerPath.optional(),
    public: flag.optional(),
    points: number(z.number().min(0)).optional(),
  }),
  command,
);

const defaultable = {
  base: word.optional(),
  split: word.optional(),
  acceptance: list(acceptanceSchema).optional(),
  hidden: either(isTable, table({ commit: word, paths: list(word) }), word).optional(),
  canary: list(word).optional(),
  scope: list(word).optional(),
  disposable: list(word).optional(),
};

const taskSchema = table({
  id: word,
  prompt: text.optional(),
  prompt_file: word.optional(),
  solution: either(isTable, table({ commit: word }), word).optional(),
  ...defaultable,
});

const armSchema = table({
  id: word.refine((id) => !id.includes(":"), 'cannot hold ":". Rename the arm.'),
  prompt: text.optional(),
  plan: word.optional(),
  reference: choice(["solution", "idle"]).optional(),
  agent: asInPlan,
  model: asInPlan,
  checks: asInPlan,
  retries: asInPlan,
  completion: asInPlan,
  env: asInPlan,
});

const tasks = z.array(taskSchema).max(MAX_TASKS);

export const suiteSchema = table({ setup: asInPlan, defaults: table(defaultable).optional(), tasks });

export const evaluationSchema = table({
  name: word.optional(),
  suite: list(word).optional(),
  split: word.optional(),
  defaults: table(defaultable).optional(),
  tasks: tasks.optional(),
  arms: z.array(armSchema).min(1),
  repetitions: number(z.int().min(1).max(1000)).optional(),
  trial_budget: table({
    usd: number(z.number().positive()).optional(),
    tokens: number(z.int().positive()).optional(),
  }).optional(),
  scorers: list(word).optional(),
  threshold: number(z.number().min(0).lt(1, "is a share of 1: write 0.05 for five points.")).optional(),
  seed: number(
    z
      .int()
      .min(0)
      .max(2 ** 32 - 1),
  ).optional(),
  timeout: asInPlan,
  concurrency: asInPlan,
  budget: asInPlan,
  on_rate_limit: asInPlan,
  setup: asInPlan,
  copy: asInPlan,
  env: asInPlan,
});

export type EvaluationDocument = z.output<typeof evaluationSchema>;
export type SuiteDocument = z.output<typeof suiteSchema>;
export type TaskDocument = z.output<typeof taskSchema>;
export type ArmDocument = z.output<typeof armSchema>;
