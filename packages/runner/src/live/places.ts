import { basename, dirname, join } from "node:path";

/** Holds a folder for each run that is open, so finished runs cost a supervisor nothing. */
export const liveDirOf = (runsDir: string) => join(dirname(runsDir), "live");

/** Holds a journal for each run that was sent what it could not take. */
export const lateDirOf = (runsDir: string) => join(dirname(runsDir), "late");

/** The files through which the run in `dir` is reached. Only its journals are evidence. */
export function placesOf(dir: string) {
  const [runsDir, run] = [dirname(dir), basename(dir)];
  const live = join(liveDirOf(runsDir), run);
  return {
    messages: join(dir, "messages.jsonl"),
    permissions: join(dir, "permissions.jsonl"),
    incidents: join(dir, "incidents.jsonl"),
    remediation: join(dir, "remediation.jsonl"),
    health: join(dir, "health.jsonl"),
    screens: join(dir, "terminal.jsonl"),
    late: join(lateDirOf(runsDir), `${run}.jsonl`),
    live,
    opening: join(live, "open.json"),
    gate: join(live, "gate.lock"),
    status: join(live, "status.json"),
    progress: join(live, "progress"),
    screen: join(live, "screen.txt"),
    draft: join(live, "draft"),
    inbox: join(live, "inbox"),
    outbox: join(live, "outbox"),
  };
}
