import { rmSync, writeFileSync } from "node:fs";
import type { Conversation } from "@aw/subagent";
import { publish } from "../live/files.ts";
import { refusalFile, steerFile } from "../live/mailbox.ts";
import {
  AGENT,
  type Draft,
  delivery,
  isRepeat,
  journalMessages,
  type Message,
  objectionTo,
  pendingIn,
  SUPERVISOR,
} from "../live/messages.ts";
import { placesOf } from "../live/places.ts";
import { collectIntents, discardIntent } from "./outbox.ts";

const EXPIRY_MS = 300_000;
const MOST_MESSAGES = 10_000;
const MOST_REFUSALS = 1000;
const NOT_AN_INTENT = 'That is not a message. Write one JSON object whose "kind" is progress, ack or task_complete.';

/** What the post needs of the run that it serves. */
export interface Addressee {
  readonly isInteractive: boolean;
  readonly conversation: Conversation | undefined;
  mask(text: string): string;
  /** Says whether it could. */
  interrupt(): Promise<boolean>;
  onProgress(): void;
  onFinish(summary: string): void;
}

/** The owner's side of a run's messages. Its methods are called under the run's gate. */
export class Post {
  readonly #places: ReturnType<typeof placesOf>;
  readonly #inInbox = new Map<string, string>();
  #heard: string[] = [];
  #refusals = 0;
  #seen = 0;

  constructor(
    dir: string,
    private readonly addressee: Addressee,
  ) {
    this.#places = placesOf(dir);
  }

  /** Notes that a conversation has taken a steer in, for the next {@link receive} to journal. */
  heard(id: string): void {
    this.#heard.push(id);
  }

  /** Journals what the agent has said. Returns the whole journal, and whether its outbox may hold more. */
  async receive(): Promise<{ messages: Message[]; hasMore: boolean }> {
    const { messages: path, inbox, outbox } = this.#places;
    const files = collectIntents(outbox);
    const heard = this.#heard.splice(0).map((correlation_id) => ({
      name: undefined,
      intent: { kind: "ack", state: "applied", content: "", correlation_id } as const,
    }));
    let before: readonly Message[] = [];
    const added = await journalMessages(path, (earlier) => {
      before = [...earlier];
      const all: Draft[] = [...earlier];
      for (const { name, intent } of [...heard, ...files]) {
        const isFull = intent?.kind === "progress" && all.length >= MOST_MESSAGES;
        const objection = intent ? objectionTo(intent, all, this.addressee.isInteractive) : NOT_AN_INTENT;
        const refusal = isFull ? `The run has reached its limit of ${MOST_MESSAGES} messages.` : objection;
        if (refusal && name && this.#refusals++ < MOST_REFUSALS) writeFileSync(refusalFile(inbox, name), refusal);
        const draft = intent && { ...intent, actor: AGENT, content: this.addressee.mask(intent.content) };
        if (draft && !refusal && !isRepeat(draft, all)) all.push(draft);
      }
      return all.slice(earlier.length);
    });
    const messages = [...before, ...added];
    for (const message of messages.slice(this.#seen)) this.#notice(message, messages);
    this.#seen = messages.length;
    for (const { name } of files) discardIntent(outbox, name);
    return { messages, hasMore: files.length > 0 };
  }

  /** Passes on, in journal order, what has not been passed on. */
  async deliver(messages: readonly Message[]): Promise<void> {
    const outcomes: Draft[] = [];
    for (const message of pendingIn(messages).filter(({ isDelivered }) => !isDelivered)) {
      const id = message.message_id;
      if (Date.now() - Date.parse(message.at) > EXPIRY_MS) outcomes.push(delivery(id, "expired"));
      // One that the agent is too far gone to take stays queued, and fails when the run closes.
      else if (await this.#pass(message)) outcomes.push(delivery(id, "delivered"));
    }
    if (outcomes.length > 0) await journalMessages(this.#places.messages, () => outcomes);
  }

  async #pass({ isDelivered: _, ...message }: Message & { isDelivered: boolean }): Promise<boolean> {
    if (message.kind === "interrupt") return this.addressee.interrupt();
    const { conversation } = this.addressee;
    if (conversation) return conversation.say(message.message_id, message.content);
    // Never as keys: an Enter could answer whatever question an interactive agent has on its screen.
    const file = steerFile(this.#places.inbox, message);
    publish(file, `${JSON.stringify(message)}\n`, this.#places.draft);
    this.#inInbox.set(message.message_id, file);
    return true;
  }

  #notice(message: Message, all: readonly Message[]): void {
    if (message.kind === "task_complete") this.addressee.onFinish(message.content);
    if (message.kind === "progress" && message.actor === AGENT) this.addressee.onProgress();
    if (message.kind !== "ack") return;
    const file = this.#inInbox.get(message.correlation_id);
    if (file) rmSync(file, { force: true });
    const steer = all.find(({ message_id }) => message_id === message.correlation_id);
    // To take a probe in shows that the agent is alive, and no more.
    if (steer?.actor !== SUPERVISOR && message.actor === AGENT) this.addressee.onProgress();
  }
}
