import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Job } from "../kinds/adapter.ts";
import { costAt } from "../providers/provider.ts";
import type { RunFacts } from "../results/result.ts";
import { addModelUsage, countTokens, type ModelUsage, sumUsage } from "../results/usage.ts";
import type { Report } from "./activity.ts";
import type { Transcript } from "./transcript.ts";

/**
 * What the conversation has used. The agents report totals over all of a conversation's runs, so the totals are kept
 * for a later run that ends with no report and has only its own count.
 */
export function settleSpend(job: Job, transcript: Transcript): Pick<RunFacts, "usage" | "total_cost_usd"> {
  const { report, running, halt } = transcript;
  const reported = job.provider ? null : (report?.costUsd ?? (job.resume ? null : transcript.claimedUsd));
  if (!report?.models && Object.keys(running).length === 0) return { usage: null, total_cost_usd: reported };
  const file = join(job.stateDir, "usage.json");
  const earlier: ModelUsage = job.resume && existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
  const models = totalsOf(job, report, addModelUsage(earlier, running));
  writeFileSync(`${file}.new`, JSON.stringify(models), { mode: 0o600 });
  renameSync(`${file}.new`, file);

  // A run that was cut short may have paid for a call that it never reported.
  const isComplete = report !== undefined || halt !== undefined;
  const cost = job.provider ? costAt(job.provider, models) : reported;
  return { usage: sumUsage(Object.values(models)), total_cost_usd: isComplete ? cost : null };
}

function totalsOf({ model: asked = "" }: Job, report: Report | undefined, counted: ModelUsage): ModelUsage {
  if (!report?.models) return counted;
  const reported = Object.fromEntries(Object.entries(report.models).map(([model, usage]) => [model || asked, usage]));
  const size = (models: ModelUsage) => countTokens(sumUsage(Object.values(models)));
  return report.isPartial && size(counted) > size(reported) ? counted : reported;
}
