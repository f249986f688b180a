import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Job } from "../kinds/adapter.ts";
import { costAt } from "../providers/provider.ts";
import type { RunFacts } from "../results/result.ts";
import { addModelUsage, countTokens, type ModelUsage, sumUsage } from "../results/usage.ts";
import type { Transcript } from "./transcript.ts";

/** Far less than a model takes to answer. */
const SAVE_AFTER_MS = 100;

interface Saved {
  readonly schema: "aw/usage/v1";
  readonly models: ModelUsage;
  /** A run was killed before it could end, and its agent's later reports may leave that run out. */
  readonly hasGap: boolean;
}

const size = (models: ModelUsage) => countTokens(sumUsage(Object.values(models)));

/**
 * What a conversation has used. The agents report totals over all of its runs, but they save those only as they exit.
 * So the host keeps its own count on disk: for a run that ends with no report, and for the run after a killed one.
 */
export class Account {
  readonly #file: string;
  readonly #earlier: Saved | undefined;
  #saving: NodeJS.Timeout | undefined;

  constructor(
    private readonly job: Job,
    private readonly transcript: Transcript,
  ) {
    this.#file = join(job.stateDir, "usage.json");
    this.#earlier = job.resume && existsSync(this.#file) ? JSON.parse(readFileSync(this.#file, "utf8")) : undefined;
  }

  /** Saves the count soon, as it should be found if this process is killed. */
  noteCall(): void {
    this.#saving ??= setTimeout(() => {
      this.#saving = undefined;
      try {
        this.#save(this.#counted(), true);
      } catch (error) {
        // Settling writes the same file, and can report why it fails.
        if (!(error instanceof Error && "syscall" in error)) throw error;
      }
    }, SAVE_AFTER_MS).unref();
  }

  settle(): Pick<RunFacts, "usage" | "total_cost_usd"> {
    clearTimeout(this.#saving);
    const { provider, resume, model: asked = "" } = this.job;
    const { report, running, halt, claimedUsd } = this.transcript;
    const claimed = provider ? null : (report?.costUsd ?? (resume ? null : claimedUsd));
    if (!report?.models && Object.keys(running).length === 0) return { usage: null, total_cost_usd: claimed };

    const [counted, hasGap] = [this.#counted(), this.#earlier?.hasGap ?? false];
    const reported = report?.models
      ? Object.fromEntries(Object.entries(report.models).map(([model, usage]) => [model || asked, usage]))
      : counted;
    const isShort = (hasGap || report?.isPartial) && size(counted) > size(reported);
    const models = isShort ? counted : reported;
    this.#save(models, hasGap);

    // With no prices, the tokens that the agent forgot are taken to have cost what the others did.
    const forgotten = hasGap && isShort && size(reported) > 0 ? size(counted) / size(reported) : 1;
    const cost = provider ? costAt(provider, models) : claimed && claimed * forgotten;
    // A run that was cut short may have paid for a call that it never reported.
    const isComplete = report !== undefined || halt !== undefined;
    return { usage: sumUsage(Object.values(models)), total_cost_usd: isComplete ? cost : null };
  }

  [Symbol.dispose]() {
    clearTimeout(this.#saving);
  }

  #counted = () => addModelUsage(this.#earlier?.models ?? {}, this.transcript.running);

  #save(models: ModelUsage, hasGap: boolean): void {
    const saved: Saved = { schema: "aw/usage/v1", models, hasGap };
    writeFileSync(`${this.#file}.new`, JSON.stringify(saved), { mode: 0o600, flush: true });
    renameSync(`${this.#file}.new`, this.#file);
  }
}
