import { dirname } from "node:path";
import { type Draft, readMessages } from "../live/messages.ts";
import { hasBegunWork } from "../record/events.ts";
import { RunFolder } from "../record/folder.ts";

/** The steers that the attempts before `folder`'s were cut short of acknowledging, under the ids that they had. */
export function steersToResend(folder: RunFolder, retryOf: string | null): Draft[] {
  if (retryOf === null) return [];
  const earlier = new RunFolder(dirname(folder.dir), retryOf);
  const messages = readMessages(earlier.dir);
  const owed = new Set(
    messages.flatMap((said) => (said.kind === "delivery" && said.resend ? said.correlation_id : [])),
  );
  if (owed.size === 0 && !hasBegunWork(earlier))
    return steersToResend(earlier, earlier.readContract()?.retry_of ?? null);
  return messages
    .filter(({ message_id }) => owed.has(message_id))
    .map(({ message_id, actor, content }) => ({ kind: "steer", message_id, actor, content }));
}
