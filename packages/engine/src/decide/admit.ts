import { measuresCost, measuresTokens } from "@aw/subagent";
import { agentOf, type Config } from "../config/config.ts";
import type { Budget } from "../plan/plan.ts";
import type { Failure } from "../store/records.ts";
import { agentNeededBy, type BoardTask } from "../store/tasks.ts";
import { roomFor, withFallbacks } from "./accounts.ts";
import { lesser, reserve } from "./budget.ts";

/** What an agent's attempt holds until its run is sealed. */
export interface Grant {
  readonly agent: string;
  readonly reserved: Budget;
}

/** What the other boards under one root hold of its limits. */
export interface Elsewhere extends Pick<Situation, "grants" | "committed"> {
  readonly cap: Budget;
  /** Left for this board's workers, those at work included. */
  readonly slots: number;
}

/** A share of the board's own budget that also fits in its root's. */
export function shareOf(
  budget: Budget,
  taken: readonly Budget[],
  elsewhere: Elsewhere | undefined,
  among: Parameters<typeof reserve>[2],
): Budget | undefined {
  const own = reserve(budget, taken, among);
  if (!own || !elsewhere) return own;
  const { cap, grants, committed } = elsewhere;
  const outer = reserve(cap, [...taken, ...committed, ...grants.map(({ reserved }) => reserved)], among);
  return outer && lesser(own, outer);
}

export interface Situation {
  readonly elsewhere?: Elsewhere;
  readonly config: Config;
  readonly freeSlots: number;
  /** Of the workers, who will give back what they do not spend. */
  readonly grants: readonly Grant[];
  readonly budget: Budget;
  /** Spent, or held by a lead. */
  readonly committed: readonly Budget[];
  pauseOf(agent: string): Failure | undefined;
  /** Why the agent can never work on this board. A plan is refused for that, but an open board's tasks come later. */
  obstacleTo(agent: string): string | undefined;
}

export interface Admission {
  readonly starts: { readonly task: BoardTask; readonly grant: Grant | null }[];
  /** Agents that have work and will get no budget for it. */
  readonly starved: Set<string>;
  /** Agents that have work and an obstacle. */
  readonly unusable: Set<string>;
  /** When the first rate limit that holds a task back resets. */
  readonly resetAt: number | undefined;
}

/** Which of the `ready` tasks start now, with which agent and how much of the budget. */
export function admit(ready: Iterable<BoardTask>, situation: Situation): Admission {
  const { config, freeSlots, budget, pauseOf, elsewhere } = situation;
  const grants = [...situation.grants, ...(elsewhere?.grants ?? [])];
  const taken = [...situation.committed, ...situation.grants.map(({ reserved }) => reserved)];
  const shareAmong = (sharers: number) => shareOf(budget, taken, elsewhere, { sharers, mayWait: grants.length > 0 });
  const working = grants.map(({ agent }) => agent);
  const chosen: { task: BoardTask; agent: string | null }[] = [];
  const [starved, unusable, resets] = [new Set<string>(), new Set<string>(), new Set<number>()];

  for (const task of ready) {
    if (chosen.length >= freeSlots) break;
    const wanted = agentNeededBy(task);
    if (wanted === null) chosen.push({ task, agent: null });
    else if (situation.obstacleTo(wanted)) unusable.add(wanted);
    else {
      const chain = withFallbacks(config, wanted);
      const agent = chain.find((name) => !pauseOf(name));
      if (!agent) for (const name of chain) resets.add(Date.parse(pauseOf(name)?.retry_at ?? ""));
      else if (!shareAmong(working.length - grants.length + 1)) starved.add(wanted);
      else if (roomFor(config, agent, working) > 0) {
        chosen.push({ task, agent });
        working.push(agent);
      }
    }
  }

  const share = shareAmong(working.length - grants.length);
  const times = [...resets].filter(Number.isFinite);
  return {
    starts: chosen.map(({ task, agent }) => ({ task, grant: agent && share ? grantOf(config, agent, share) : null })),
    starved: working.length > 0 ? new Set() : starved,
    unusable,
    resetAt: times.length > 0 ? Math.min(...times) : undefined,
  };
}

/** A budget that a person set is refused for an agent that cannot be held to it. A default one leaves that agent out. */
export function grantOf(config: Config, name: string, share: Budget): Grant {
  const { agent, provider } = agentOf(config, name);
  const usd = measuresCost(agent, provider) ? share.usd : null;
  return { agent: name, reserved: { usd, tokens: measuresTokens(agent) ? share.tokens : null } };
}
