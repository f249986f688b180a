import type { News } from "@aw/runner";
import type { Incident, LiveStatus, Message, Permission } from "@aw/runner/live";
import { exact, oneLine, type Tone } from "./terminal.ts";
import { duration, quoted, timeOfDay } from "./words.ts";

const incidentText = ({ kind, summary }: Incident) =>
  `${kind}: ${kind === "permission_wait" || kind === "permission_denied" ? exact(summary) : oneLine(summary)}`;

/** An incident or a remedy as the tone, word and printable detail of an event's line. `name` is what to call its run. */
export function newsLine(news: News, name: string): [tone: Tone, word: string, detail: string] {
  if (news.type === "remediation") return ["yellow", news.remediation.rule, oneLine(news.remediation.summary)];
  const { kind, severity } = news.incident;
  const cure = kind === "permission_wait" ? ` (aw status ${quoted(oneLine(name))} --capture 20)` : "";
  return [
    severity === "high" ? "red" : "yellow",
    severity === "high" ? "needs you" : "incident",
    incidentText(news.incident) + cure,
  ];
}

export function messageLine(message: Message & { position?: number; task?: string }): string {
  const { sequence, position = sequence, task, actor, kind, content, message_id } = message;
  const about = "state" in message ? `${message.correlation_id} ${message.state}` : kind === "steer" ? message_id : "";
  return [String(position).padStart(4), ...[task ?? "", actor, kind, about, content].map(oneLine)]
    .filter(Boolean)
    .join("  ");
}

/** The whole input is shown, since that is what a person would be allowing. */
export const callText = ({ tool, input }: Permission) => exact(`${tool}: ${JSON.stringify(input)}`);

export function permissionLines(permission: Permission, name: string): string[] {
  const answer = (verb: string) => `aw permission ${verb} ${quoted(name)} ${oneLine(permission.request).slice(0, 8)}`;
  return [`It asks to use ${callText(permission)}`, `  ${answer("allow")}`, `  ${answer("deny")}`];
}

/** What a person should know of a run that is at work. Nothing if all is well and it has said nothing. */
export function liveLines(live: LiveStatus | null | undefined, name: string): string[] {
  if (!live) return [];
  const { health, paused, pending_steers, progress, terminal } = live;
  const lines = [
    progress !== null && `It last said: ${oneLine(progress)}`,
    terminal && `It is interactive: aw attach ${quoted(name)}`,
    paused && `Its turn was interrupted, and it waits for: aw steer ${quoted(name)} TEXT`,
    health?.state === "stalled" &&
      `It has made no progress for ${duration(Date.now() - Date.parse(health.progress_at))}.`,
    pending_steers > 0 && `Steers that it has not acknowledged: ${pending_steers}`,
    ...live.incidents.slice(-5).map((incident) => `${timeOfDay(incident.at)}  ${incidentText(incident)}`),
    ...live.permissions.flatMap((request) => permissionLines(request, name)),
  ];
  return lines.filter((line) => typeof line === "string");
}
