import { randomUUID } from "node:crypto";
import type { Writable } from "node:stream";
import type { Speech } from "../kinds/adapter.ts";
import { type AgentEvent, summaryOf } from "./activity.ts";
import type { Attendant, Conversation } from "./attendant.ts";
import type { Transcript } from "./transcript.ts";

/** Carries words between an attendant and an agent, and closes the agent's input once it has answered them all. */
export class Dialogue implements Conversation {
  readonly #unheard = new Set<string>();
  readonly #calls = new Map<string, { tool: string; input: unknown }>();
  #input: Writable | undefined;
  #isInterrupted = false;

  constructor(
    private readonly attendant: Attendant,
    private readonly transcript: Transcript,
    private readonly speech: Speech | undefined,
  ) {}

  open(input: Writable, prompt: string): void {
    // An agent that has stopped reading is about to end, and how it ends is the news.
    this.#input = input.on("error", () => input.destroy());
    this.#write(this.speech?.say(randomUUID(), prompt));
  }

  say(id: string, text: string): boolean {
    const isSaid = this.#write(this.speech?.say(id, text));
    if (isSaid) this.#unheard.add(id);
    return isSaid;
  }

  interrupt(): boolean {
    this.#isInterrupted = this.#write(this.speech?.interrupt(randomUUID()));
    return this.#isInterrupted;
  }

  answer(...answer: Parameters<Conversation["answer"]>): boolean {
    return this.#write(this.speech?.answer(...answer));
  }

  /** Call after the transcript has taken `event`. */
  take(event: AgentEvent): void {
    if (event.type === "heard" && this.#unheard.delete(event.id)) this.attendant.onHeard(event.id);
    else if (event.type === "permission") this.attendant.onPermission(event.request);
    else if (event.type === "withdrawn") this.attendant.onWithdrawn(event.id);
    else if (event.type === "call") this.#calls.set(event.id, { tool: event.tool, input: event.input });
    else if (event.type === "return") this.#returned(event.id, event.failed);
    else if (event.type === "report") this.#endTurn(event.report.wasAborted === true, event.report.error !== undefined);
  }

  #returned(id: string, failed: boolean): void {
    const call = this.#calls.get(id);
    this.#calls.delete(id);
    if (call) this.attendant.onReturn({ ...call, summary: summaryOf(call.input), failed });
  }

  #endTurn(wasAborted: boolean, hasFailed: boolean): void {
    const isPause = wasAborted && this.#isInterrupted;
    this.#isInterrupted = false;
    if (isPause) this.transcript.report = undefined;
    else if (hasFailed || this.transcript.halt || this.#unheard.size === 0) this.#input?.end();
  }

  #write(line: object | undefined): boolean {
    if (!line || !this.#input?.writable) return false;
    this.#input.write(`${JSON.stringify(line)}\n`);
    return true;
  }
}
