import { appendFileSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { type ProcessUsage, surveyProcesses } from "@aw/subagent";
import type { News } from "../attend/attendance.ts";
import { publish, stamp } from "../live/files.ts";
import { type Opening, readOpening, whileOpen } from "../live/gate.ts";
import { type HealthSample, latestSample } from "../live/health.ts";
import { recordIncidents, recordRemediation } from "../live/incidents.ts";
import { type Draft, journalMessages, SUPERVISOR } from "../live/messages.ts";
import { placesOf } from "../live/places.ts";
import { hasTurns } from "../live/send.ts";
import { readEvents } from "../record/events.ts";
import { RunFolder } from "../record/folder.ts";
import { markProbe } from "./output.ts";
import { type Diagnosis, diagnose, type Policy, type Signs } from "./rules.ts";
import { freeResources, isUnreadable, signsOf } from "./signs.ts";

/** A sample is journalled when it differs from the last, and otherwise this often. */
const HEARTBEAT_MS = 60_000;

const steer = (content: string): Draft => ({ kind: "steer", actor: SUPERVISOR, content });
const PROBE = steer(
  "No progress has been seen for a while. Say briefly what you are doing or what blocks you, then carry on.",
);
const CARRY_ON = steer("Your turn was interrupted because it made no progress. Carry on with the task in another way.");
const INTERRUPT: Draft = { kind: "interrupt", actor: SUPERVISOR, content: "It made no progress." };

const REMEDIES: Record<Diagnosis["remedies"][number], { summary: string; says(opening: Opening): Draft[] }> = {
  repair: { summary: "Rebuilt its status from its journals.", says: () => [] },
  probe: { summary: "Asked it to report.", says: () => [PROBE] },
  interrupt: {
    summary: "Interrupted it.",
    says: (opening) => (hasTurns(opening) ? [INTERRUPT, CARRY_ON] : [INTERRUPT]),
  },
};

/** What one cycle made of one run. */
export interface Checkup extends Pick<Opening, "job" | "task"> {
  readonly run: string;
  readonly health: HealthSample;
  readonly news: News[];
}

/**
 * One cycle over runs whose owners are alive: samples, diagnoses and remediates. It decides from each run's journals
 * under its gate, so any number of supervisors act as one. A run that is not open is passed over, and one whose files
 * cannot be used goes to `onFault` and hinders no other.
 */
export async function superviseRuns(
  dirs: readonly string[],
  policy: Policy,
  onFault: (error: Error) => void,
): Promise<Checkup[]> {
  const [first] = dirs;
  if (!first) return [];
  const [measure, free] = [await surveyProcesses(), freeResources(dirname(first))];
  const checkups = dirs.map(async (dir) => {
    const seen = readOpening(dir);
    const isTerminalUnreadable = seen !== undefined && (await isUnreadable(seen));
    return await whileOpen(dir, (opening) => {
      const events = readEvents(new RunFolder(dirname(dir), basename(dir)));
      const leaders = events.flatMap((event) => (event.type === "spawned" ? event.process : []));
      const usage = measure(leaders, opening.terminal ? basename(dir) : undefined);
      return checkUp(dir, opening, { ...signsOf(dir, opening), free, isTerminalUnreadable }, usage, policy);
    });
  });
  return (await Promise.all(checkups.map((checkup) => checkup.catch((error) => void onFault(error))))).filter(
    (checkup) => checkup !== undefined,
  );
}

async function checkUp(
  dir: string,
  opening: Opening,
  signs: Signs,
  usage: ProcessUsage,
  policy: Policy,
): Promise<Checkup> {
  const { state, findings, remedies } = diagnose(signs, policy);
  const health = { ...stamp("health"), state, progress_at: new Date(signs.progressAt).toISOString(), ...usage };
  recordSample(dir, health);
  const whose = { run: basename(dir), job: opening.job, task: opening.task };
  const incidents = await recordIncidents(dir, findings);
  const news = incidents.map((incident): News => ({ type: "incident", ...whose, incident }));
  for (const rule of remedies) {
    const { summary, says } = REMEDIES[rule];
    for (const remediation of await recordRemediation(dir, rule, summary)) {
      news.push({ type: "remediation", ...whose, remediation });
    }
    const drafts = says(opening);
    if (drafts.length > 0) markProbe(dir);
    await journalMessages(placesOf(dir).messages, () => drafts);
  }
  return { ...whose, health, news };
}

/** Samples are not synced: the loss of one to a power cut costs nothing. */
function recordSample(dir: string, sample: HealthSample): void {
  const { health, status, draft } = placesOf(dir);
  const last = latestSample(dir);
  const line = `${JSON.stringify(sample)}\n`;
  const isDue = Date.now() - (statSync(health, { throwIfNoEntry: false })?.mtimeMs ?? 0) >= HEARTBEAT_MS;
  const hasMoved = sample.state !== "working" && last?.progress_at !== sample.progress_at;
  if (!isDue && !hasMoved && last?.state === sample.state && last.processes === sample.processes) return;
  publish(status, line, draft);
  appendFileSync(health, line);
}
