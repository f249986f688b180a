import { randomUUID } from "node:crypto";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { type Opening, whileOpen } from "./gate.ts";
import { type DeliveryState, delivery, isRepeat, journalMessages, objectionTo, type Saying } from "./messages.ts";
import { lateDirOf, placesOf } from "./places.ts";
import { RefusedError } from "./refusal.ts";

const NO_CHANNEL = "A command takes no messages. Only an agent does.";

/** A message that is on record. */
export interface Sent {
  readonly message_id: string;
  /** Null for a kind that is not delivered to the agent. */
  readonly state: DeliveryState | null;
  /** Why it was not delivered. */
  readonly reason: string | null;
}

/**
 * Journals a message for the run's owner to deliver. A steer that the run cannot take is recorded beside the run,
 * whose own folder may be sealed.
 *
 * @throws {RefusedError} if the message makes no sense for this run.
 */
export async function sendMessage(dir: string, saying: Saying, actor: string, { isAgent = true } = {}): Promise<Sent> {
  const draft = { ...saying, actor, message_id: randomUUID() };
  const { message_id, kind } = draft;
  const places = placesOf(dir);
  const check = (objection: string | undefined) => {
    if (objection) throw new RefusedError(objection);
  };

  const sent = await whileOpen(dir, async (opening): Promise<Sent | undefined> => {
    if (kind === "interrupt") check(hasTurns(opening) ? undefined : 'It has no turns. "aw stop" ends the whole run.');
    if (kind === "steer" && opening.channel === "none") return undefined;
    await journalMessages(places.messages, (earlier) => {
      check(objectionTo(saying, earlier, opening.terminal !== null));
      return isRepeat(draft, earlier) ? [] : [draft];
    });
    return { message_id, state: kind === "steer" || kind === "interrupt" ? "queued" : null, reason: null };
  });
  if (sent) return sent;

  check(kind === "steer" ? objectionTo(saying, [], false) : 'No agent is at work in that run. See "aw status".');
  const [state, reason] = isAgent
    ? (["failed", "The agent had exited."] as const)
    : (["unsupported", NO_CHANNEL] as const);
  await journalMessages(places.late, () => [draft, delivery(message_id, state, reason)]);
  return { message_id, state, reason };
}

export const hasTurns = ({ channel, terminal }: Opening) => channel === "conversation" || terminal !== null;

/** Removes what was recorded beside runs that are gone. */
export function discardLateMessages(runsDir: string): void {
  const late = lateDirOf(runsDir);
  for (const file of existsSync(late) ? readdirSync(late) : []) {
    if (!existsSync(join(runsDir, basename(file, ".jsonl")))) rmSync(join(late, file), { force: true });
  }
}
