import type { Job } from "../kinds/adapter.ts";
import { costAt } from "../providers/provider.ts";
import { type Fault, isPermanent } from "../results/classify.ts";
import type { Cap } from "../results/result.ts";
import { addUsage, countTokens, type ModelUsage, type Usage, usageAbove, usageOf } from "../results/usage.ts";
import type { AgentEvent, Report } from "./activity.ts";

/** One refusal may only mean that a login's token is being refreshed. */
const REFUSALS_TO_BELIEVE = 2;
/** The calls of parallel subagents interleave, and one may be told of twice, but never this far apart. */
const CALLS_REMEMBERED = 1024;

interface Call {
  readonly model: string;
  usage: Usage;
}

/** What a run has said so far, and whether that is a reason to end it. */
export class Transcript {
  sessionId: string | null = null;
  model: string | undefined;
  lastText = "";
  resetsAt: number | undefined;
  report: Report | undefined;
  /** Counted from the stream, for this run alone. */
  readonly running: ModelUsage = {};
  /** What the agent says that this run has cost so far. */
  claimedUsd: number | null = null;
  /** Why the host should end the run before the agent does. */
  halt: { cap: Cap } | { fault: Fault } | undefined;
  readonly #job: Job;
  #calls = new Map<string, Call>();
  #olderCalls = new Map<string, Call>();
  #total = usageOf();

  constructor(job: Job) {
    this.#job = job;
  }

  take(event: AgentEvent) {
    switch (event.type) {
      case "session":
        // Each turn opens with this, and what an earlier turn reported is no longer the last word.
        if (!this.report?.error) this.report = undefined;
        if (event.sessionId === this.sessionId) return;
        this.sessionId = event.sessionId;
        return this.#job.onActivity?.(event);
      case "text":
        this.lastText = event.text;
        return this.#job.onActivity?.(event);
      case "tool":
        this.report = undefined;
        return this.#job.onActivity?.(event);
      case "tokens":
        return this.#count(event);
      case "retry": {
        const { fault, attempt } = event;
        if (fault.resetsAt || (isPermanent(fault) && attempt >= REFUSALS_TO_BELIEVE)) this.halt ??= { fault };
        return;
      }
      case "limit":
        this.resetsAt = event.resetsAt;
        return;
      case "report":
        this.report = event.report;
        this.sessionId ??= event.report.sessionId ?? null;
    }
  }

  #count({ call, model, usage: counts, costUsd: claimed }: Extract<AgentEvent, { type: "tokens" }>) {
    const { provider, maxTokens = Number.POSITIVE_INFINITY, maxBudgetUsd = Number.POSITIVE_INFINITY } = this.#job;
    this.model ??= model;
    let known = this.#calls.get(call) ?? this.#olderCalls.get(call);
    if (!known) {
      known = { model: model ?? this.#job.model ?? "", usage: usageOf() };
      if (this.#calls.size === CALLS_REMEMBERED) [this.#olderCalls, this.#calls] = [this.#calls, new Map()];
      this.#calls.set(call, known);
    }
    const added = usageAbove(counts, known.usage);
    known.usage = addUsage(known.usage, added);
    this.running[known.model] = addUsage(this.running[known.model] ?? usageOf(), added);
    this.#total = addUsage(this.#total, added);

    if (claimed !== undefined) this.claimedUsd = Math.max(claimed, this.claimedUsd ?? 0);
    const costUsd = provider ? costAt(provider, this.running) : this.claimedUsd;
    this.#job.onActivity?.({ type: "usage", usage: this.#total, costUsd });
    if (countTokens(this.#total) > maxTokens) this.halt ??= { cap: "tokens" };
    if (costUsd !== null && costUsd > maxBudgetUsd) this.halt ??= { cap: "usd" };
  }
}
