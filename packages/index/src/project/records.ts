import * as z from "zod";

// The index takes only these fields, so no prompt, message or log can reach it. All that it can do without is
// optional, so that it also reads the runs of other hosts and other versions.
const text = z.string().nullish();
const number = z.number().nullish();

export const contractFields = z.object({
  created_at: text,
  board: text,
  task: text,
  job: z.object({ id: text }).nullish(),
  ticket: text,
  tier: text,
  started_by: z.object({ email: text }).nullish(),
  agent: z.object({ name: text }).nullish(),
  attempt: number,
  retry_of: text,
  reviews: text,
  sandbox: text,
});

export const predicateFields = z.object({
  id: text,
  verdict: z.enum(["passed", "failed", "interrupted"]),
  ended_at: text,
  board: text,
  task: text,
  base: text,
  error: text,
  work: z
    .object({
      model: text,
      session_id: text,
      cost_usd: number,
      usage: z.object({ input_tokens: number, output_tokens: number }).nullish(),
    })
    .nullish(),
  snapshot: z.object({ commit: text, changed_files: z.array(z.unknown()) }).nullish(),
  checks: z.array(z.object({ passed: z.boolean() })).nullish(),
  completion: z.object({ status: text }).nullish(),
});

export const incidentFields = z.object({ at: text, kind: text, severity: text });

export const permissionFields = z.object({ at: text, request: text, tool: text, decision: text, by: text });

export type ContractFields = z.infer<typeof contractFields>;
export type PredicateFields = z.infer<typeof predicateFields>;
