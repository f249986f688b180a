import { agentOf, agentsSharingAccount, type Config } from "../config/config.ts";
import type { Attempt } from "../store/attempt.ts";
import type { Entry, Failure, Spend } from "../store/records.ts";

/** No other task on the same account would fare better, until a person acts. */
const ACCOUNT_FAULTS = ["KEY_INVALID", "INSUFFICIENT_BALANCE", "MODEL_NOT_FOUND", "CODEX_CLOUDFLARE_BLOCKED"];
/** A provider that always names a reset and never keeps to it must not hold a task for ever. */
const FREE_RATE_LIMITS = 5;
/** A task that brings down every worker that takes it must not go through the whole fleet. */
const FREE_LOSSES = 3;

/** The agent, then its fallback, then that one's. */
export function withFallbacks(config: Config, name: string): string[] {
  const chain = new Set([name]);
  for (const next of chain) {
    const fallback = config.agents[next]?.fallback;
    if (fallback && Object.hasOwn(config.agents, fallback)) chain.add(fallback);
  }
  return [...chain];
}

/** For the record, so that views can tell a paused task from one that another agent will take. */
export function fallbacksOf(config: Config): Record<string, string[]> {
  const chains = Object.keys(config.agents).map((name) => withFallbacks(config, name));
  return Object.fromEntries(chains.flatMap(([name, ...others]) => (others.length > 0 ? [[name, others]] : [])));
}

/** How many more runs the agent's provider allows, given the agents that are at work. */
export function roomFor(config: Config, name: string, working: readonly string[]): number {
  const limit = agentOf(config, name).provider?.concurrency;
  if (limit === undefined) return Number.POSITIVE_INFINITY;
  const peers = agentsSharingAccount(config, name);
  return limit - working.filter((other) => peers.includes(other)).length;
}

/**
 * What an agent's failure means beyond its own attempt. It is `waived` if the task is not to blame and can carry on,
 * with its edits and without using a retry.
 */
export function consequences(
  config: Config,
  {
    agent,
    error,
    spend,
    isCapped,
  }: { isCapped?: boolean; agent: string | null; error: Failure | null; spend: Spend | null },
  earlier: readonly Attempt[],
): { waived: boolean; pause: Entry[] } {
  if (error?.code === "WORKER_LOST") {
    const lost = earlier.filter(({ sealed, isExcused }) => !isExcused && sealed?.error?.code === error.code);
    return { waived: lost.length < FREE_LOSSES, pause: [] };
  }
  if (!agent || !error || !Object.hasOwn(config.agents, agent)) return { waived: false, pause: [] };
  if (error.code === "BUDGET_EXHAUSTED")
    return { waived: !isCapped && Boolean(spend?.usd || spend?.tokens), pause: [] };

  const agents = agentsSharingAccount(config, agent);
  const pause: Entry[] = [{ type: "paused", agents, error }];
  if (error.code === "RATE_LIMITED" && error.retry_at) {
    const limited = earlier.filter(({ sealed, isExcused }) => !isExcused && sealed?.error?.code === "RATE_LIMITED");
    return { waived: limited.length < FREE_RATE_LIMITS, pause };
  }
  if (!ACCOUNT_FAULTS.includes(error.code)) return { waived: false, pause: [] };
  return { waived: withFallbacks(config, agent).some((other) => !agents.includes(other)), pause };
}
