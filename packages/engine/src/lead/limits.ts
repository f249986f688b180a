import { BoardError, type NewTask } from "@aw/board";
import * as z from "zod";
import { type Authority, charterOf } from "../plan/plan.ts";
import { type Extras, MODEL_TIERS, type Payload } from "../store/tasks.ts";
import { type Ask, narrow, type Refusal, rootAuthority } from "../teams/authority.ts";
import { grantTeam } from "../teams/terms.ts";
import { remaining } from "../teams/usage.ts";
import type { Desk } from "./desk.ts";

const whole = z.int().positive().optional();

export const teamInput = z
  .strictObject({
    agents: z.array(z.string()).optional().describe("The agents that its lead may use."),
    models: z.array(z.enum(MODEL_TIERS)).optional(),
    checks: z.array(z.string()).optional().describe("The names of the checks that its lead may use."),
    budget: z
      .strictObject({
        usd: z.number().positive().optional(),
        tokens: whole,
        workers: whole,
        concurrency: whole,
        retries: z.int().min(0).optional(),
        time: z.int().positive().max(2_000_000).optional().describe("Seconds."),
      })
      .optional(),
  })
  .optional()
  .describe(
    "Makes the worker the lead of a team, which plans the task on a board of its own. Only a root can. Use {} for all of your own limits.",
  );

export const teamOf = ({ progress }: Desk) => progress.plan && charterOf(progress.plan.source)?.team;

/** What the lead at this desk may still hand on. */
function authorityAt(desk: Desk): Authority {
  const { board, progress, office } = desk;
  const team = teamOf(desk);
  if (team) return remaining(team, board, progress);
  const { budget, concurrency } = progress.plan?.settings ?? {};
  return rootAuthority({ ...budget, concurrency, agents: office.agents });
}

function granted<T extends Authority>(result: T | Refusal): T {
  if ("message" in result)
    throw new BoardError("INVALID_INPUT", `That is past your limits. It asks for ${result.message}`);
  return result;
}

/** What the host adds to a worker's task so that it stays within the lead's limits. Throws if it asks for more. */
export function boundsFor(
  desk: Desk,
  { worker }: NewTask<Payload>,
  { scope, checks, team }: Pick<Ask, "scope" | "checks"> & { team?: z.output<typeof teamInput> },
): Extras {
  const held = authorityAt(desk);
  if (team) {
    const budget = { ...team.budget, time: team.budget?.time && team.budget.time * 1000 };
    return { team: granted(grantTeam(held, { ...team, budget, scope }, desk.office.config.checks)) };
  }
  const models = [MODEL_TIERS[(worker?.level ?? 0) - 1] ?? "default"];
  granted(narrow(held, { as: "worker", workers: 1, agents: worker ? [worker.agentType] : [], models, checks, scope }));
  // In a team every further attempt is the lead's decision, so that each can be counted.
  return held.level === "team" ? { within: held.scopes, retries: 0 } : {};
}

/** Why the lead may not have one more attempt made, if it may not. */
export function objectionToRetry(desk: Desk): string | undefined {
  const result = narrow(authorityAt(desk), { as: "worker", retries: 1 });
  return "message" in result
    ? "Your retries are used up. You may still approve the task, delete it, or finish."
    : undefined;
}

/** A team's limits, for its lead to read. */
export function describeLimits(desk: Desk): string[] {
  const team = teamOf(desk);
  if (!team) return [];
  return [
    `You lead a team, which may have ${team.workers} workers' tasks and ${team.retries} retries in all.`,
    ...(team.models ? [`Models: ${team.models.join(", ")}.`] : []),
    ...team.scopes.map((scope) => `Every change must match: ${scope.join(" ")} (! protects).`),
  ];
}
