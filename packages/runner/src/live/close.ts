import { rmSync, statSync } from "node:fs";
import { amend } from "./files.ts";
import { shutGate } from "./gate.ts";
import { type Finding, recordIncidents, recordRemediation } from "./incidents.ts";
import { delivery, journalMessages, pendingIn, SUPERVISOR } from "./messages.ts";
import { type Permission, settled, undecided } from "./permissions.ts";
import { placesOf } from "./places.ts";

/** How a run's work ended. If it `wasCutShort`, the next attempt is given the steers that it never acknowledged. */
export interface Closing {
  readonly findings: readonly Finding[];
  readonly wasCutShort: boolean;
}

/** Settles whatever still waits in a run's journals. Nothing can write them afterwards. */
export const closeRun = (dir: string, closing: Closing) => shutGate(dir, () => settle(dir, closing));

const OWNER_LOST: Finding = { kind: "process_missing", summary: "The aw process that owned the run died." };

/** As {@link closeRun}, for a run whose owner died and whose processes have been ended. */
export const closeOrphan = (dir: string) =>
  shutGate(dir, async () => {
    await recordRemediation(dir, "finalise", "Ended its processes, to seal it as interrupted.");
    await settle(dir, { findings: [OWNER_LOST], wasCutShort: true });
  });

async function settle(dir: string, { findings, wasCutShort }: Closing): Promise<void> {
  const { messages, permissions } = placesOf(dir);
  await recordIncidents(dir, findings);
  await journalMessages(messages, (earlier) =>
    pendingIn(earlier).map(({ message_id, kind, actor }) => {
      const resend = wasCutShort && kind === "steer" && actor !== SUPERVISOR;
      return delivery(message_id, "failed", "The agent exited first.", resend);
    }),
  );
  await amend<Permission>(permissions, (earlier) =>
    undecided(earlier).map((request) => settled(request, { decision: "withdrawn", by: null })),
  );
  // They were only there to be watched.
  for (const file of [messages, permissions]) if (statSync(file, { throwIfNoEntry: false })?.size === 0) rmSync(file);
}
