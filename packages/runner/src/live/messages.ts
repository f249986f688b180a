import { randomUUID } from "node:crypto";
import { readJournal } from "@aw/journal";
import { amend, type Stamp, stamp } from "./files.ts";
import { placesOf } from "./places.ts";

const CONTENT_LIMIT = 16_384;

/** The actor of what aw says of its own accord. */
export const [HOST, SUPERVISOR, AGENT] = ["aw", "supervisor", "agent"] as const;

export type DeliveryState = "queued" | "delivered" | "applied" | "rejected" | "expired" | "unsupported" | "failed";

/** What a person, an agent or a supervisor can say. An `ack` answers the steer that `correlation_id` names. */
export type Saying = { readonly content: string } & (
  | { readonly kind: "steer" | "interrupt" | "progress" | "task_complete" }
  | { readonly kind: "ack"; readonly correlation_id: string; readonly state: "applied" | "rejected" }
);

/** What became of a steer or an interrupt. With `resend`, the next attempt is given it. */
interface Delivery {
  readonly kind: "delivery";
  readonly content: string;
  readonly correlation_id: string;
  readonly state: Exclude<DeliveryState, "queued" | "applied" | "rejected">;
  readonly resend?: boolean;
}

export type Draft = (Saying | Delivery) & { readonly actor: string; readonly message_id?: string };

/** One line of a run's `messages.jsonl`. */
export type Message = Draft & Stamp & { readonly sequence: number; readonly message_id: string };

export const readMessages = (dir: string): Message[] => readJournal<Message>(placesOf(dir).messages);

/** Appends the drafts that `decide` returns, numbered. */
export const journalMessages = (path: string, decide: (earlier: readonly Message[]) => Draft[]): Promise<Message[]> =>
  amend<Message>(path, (earlier) =>
    decide(earlier).map((draft, index) => ({
      ...stamp("message"),
      sequence: earlier.length + index + 1,
      ...draft,
      message_id: draft.message_id ?? randomUUID(),
    })),
  );

export const delivery = (id: string, state: Delivery["state"], content = "", resend?: boolean): Draft => ({
  kind: "delivery",
  actor: HOST,
  correlation_id: id,
  state,
  content,
  resend,
});

/** Where each steer and interrupt stands, by id. */
export function deliveryStates(messages: readonly Draft[]): Map<string, DeliveryState> {
  const states = new Map<string, DeliveryState>();
  for (const message of messages) {
    if ("state" in message) states.set(message.correlation_id, message.state);
    else if (message.kind === "steer" || message.kind === "interrupt") states.set(message.message_id ?? "", "queued");
  }
  return states;
}

/** The steers that have no acknowledgement and may still get one, and the interrupts that are yet to be made. */
export function pendingIn(messages: readonly Message[]): (Message & { isDelivered: boolean })[] {
  const states = deliveryStates(messages);
  return messages.flatMap((message) => {
    const state = states.get(message.message_id);
    const isDelivered = state === "delivered";
    return state === "queued" || (isDelivered && message.kind === "steer") ? { ...message, isDelivered } : [];
  });
}

/** Why `saying` may not follow `earlier`, if it may not. */
export function objectionTo(saying: Saying, earlier: readonly Draft[], isInteractive: boolean): string | undefined {
  const { kind, content } = saying;
  if (content.length > CONTENT_LIMIT)
    return `A message holds at most ${CONTENT_LIMIT} characters. Name a file instead.`;
  if ((kind === "steer" || kind === "progress") && content.trim() === "")
    return "The message is empty. Give it a text.";
  if (kind === "task_complete" && !isInteractive)
    return "Only an interactive run says that it is done. This one exits.";
  if (saying.kind !== "ack") return undefined;
  const id = saying.correlation_id;
  if (!earlier.some(({ kind, message_id }) => kind === "steer" && message_id === id)) {
    return `The run has no steer with the id ${id.slice(0, 40)}. Give its "message_id".`;
  }
  const state = deliveryStates(earlier).get(id);
  const isOpen = state === "queued" || state === "delivered";
  return isOpen || state === saying.state ? undefined : `The steer ${id} is on record as ${state}, and that stands.`;
}

/** Whether `draft` is on record already, so that saying it again changes nothing. */
export const isRepeat = (draft: Draft, earlier: readonly Draft[]): boolean =>
  earlier.some(
    (other) =>
      (draft.message_id !== undefined && other.message_id === draft.message_id) ||
      (draft.kind === "ack" && other.kind === "ack" && other.correlation_id === draft.correlation_id),
  );
