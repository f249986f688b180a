import { basename } from "node:path";
import { isLocked } from "@aw/journal";
import { type Checkup, type News, type Policy, RunFolder, superviseRuns } from "@aw/runner";
import { liveRunsIn, readIncidents, readOpening, readRemediations } from "@aw/runner/live";
import { policyOf } from "../config/supervisor.ts";
import { isSealed } from "../jobs/describe.ts";
import { type Orphan, takeOrphans } from "../jobs/orphans.ts";
import { jobFilesOf, openJobJournal, readJob } from "../jobs/records.ts";
import type { JobHost } from "../jobs/sandbox.ts";
import { folderOf, settleJob } from "../jobs/status.ts";
import { type Home, runsDirOf } from "../store/places.ts";
import { Notifier } from "./notify.ts";

/** How long after its seal, besides one interval, an orphan may still be restarted. */
const RESTART_WITHIN_MS = 600_000;

/** What one cycle saw and did. */
export interface Cycle {
  readonly policy: Policy;
  readonly runs: Omit<Checkup, "news">[];
  readonly news: News[];
  /** Why a run could not be supervised. */
  readonly faults: string[];
}

/**
 * One cycle over every job that is at work, by the rules under which a board supervises its tasks. It reads nothing of
 * finished runs. `restart` starts a job's next attempt in a process of its own.
 */
export async function superviseJobs(
  { home, config, env }: JobHost,
  given: Partial<Policy>,
  restart: (job: string) => Promise<void>,
): Promise<Cycle> {
  const policy = policyOf(config.supervisor, given);
  const runsDir = runsDirOf(home);
  const owned: string[] = [];
  const faults: string[] = [];
  const onFault = ({ message }: Error) => void faults.push(message);
  for (const dir of liveRunsIn(runsDir)) {
    const job = (readOpening(dir) ?? { job: new RunFolder(runsDir, basename(dir)).readContract()?.job?.id }).job;
    if (job && isLocked(jobFilesOf(home, job).lock)) owned.push(dir);
    else if (job) await settleJob(home, job).catch(onFault);
  }
  const checkups = await superviseRuns(owned, policy, onFault);
  const news = checkups.flatMap(({ news }) => news);
  for (const orphan of takeOrphans(home, (run) => isSealed(home, { run })))
    news.push(...(await adopt(home, orphan, policy, restart)));

  const notifier = new Notifier(home, config.notify, env);
  for (const item of news) notifier.hear(item);
  await notifier.flush();
  return { policy, runs: checkups.map(({ news: _, ...checkup }) => checkup), news, faults };
}

/** Tells of a run that was sealed after its owner's death, by whichever command met it first, and may restart it. */
async function adopt(
  home: Home,
  { job: id, run, foundAt }: Orphan,
  policy: Policy,
  restart: (job: string) => Promise<void>,
): Promise<News[]> {
  const job = readJob(home, id);
  if (job?.run !== run) return [];
  const whose = { run, job: id, task: null };
  const { dir } = folderOf(home, job);
  const news: News[] = [
    ...readIncidents(dir).flatMap((incident): News[] =>
      incident.kind === "process_missing" ? [{ type: "incident", ...whose, incident }] : [],
    ),
    ...readRemediations(dir).flatMap((remediation): News[] =>
      remediation.rule === "finalise" ? [{ type: "remediation", ...whose, remediation }] : [],
    ),
  ];
  // The caller of `aw subagent` has been told that it failed, and a person who stopped a job does not want it back.
  if (!policy.restart || !job.spec.launch || job.asked || job.restarts.length >= policy.maxAttempts) return news;
  // Its checkout may have been put to other uses since.
  if (Date.now() - foundAt > RESTART_WITHIN_MS + policy.intervalMs) return news;

  await using journal = await openJobJournal(home, id);
  await journal.append({ type: "restart", run });
  const summary = await restart(id).then(
    () => "Started its next attempt.",
    (error: Error) => `Could not start its next attempt: ${error.message}`,
  );
  const record = { schema: "aw/remediation/v1", at: new Date().toISOString(), attempt: job.restarts.length + 1 };
  return [...news, { type: "remediation", ...whose, remediation: { ...record, rule: "restart", summary } }];
}
