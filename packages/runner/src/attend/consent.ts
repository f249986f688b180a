import type { Contract } from "@aw/evidence";
import type { Conversation, PermissionRequest } from "@aw/subagent";
import { amend, stamp } from "../live/files.ts";
import type { Finding } from "../live/incidents.ts";
import { type Permission, settled, undecided } from "../live/permissions.ts";
import { placesOf } from "../live/places.ts";

const QUOTED_LENGTH = 500;
const BY_CONTRACT = { decision: "deny", by: "contract", note: "It is outside what this task may do." } as const;

/** The owner's side of a run's permission requests. Each is journalled before it is answered. */
export class Consent {
  readonly #asked: PermissionRequest[] = [];
  readonly #withdrawn = new Set<string>();
  readonly #unanswered = new Set<string>();

  constructor(
    private readonly dir: string,
    private readonly policy: Contract["permissions"],
  ) {}

  ask(request: PermissionRequest): void {
    this.#asked.push(request);
    this.#unanswered.add(request.id);
  }

  withdraw(id: string): void {
    this.#withdrawn.add(id);
  }

  /** Under the gate: journals new requests, and passes on the decisions that the journal holds. */
  async settle(conversation: Conversation | undefined): Promise<{ findings: Finding[]; hasAnswered: boolean }> {
    const waiting = this.#unanswered.size;
    if (waiting === 0) return { findings: [], hasAnswered: false };
    const verdict = this.policy === "ask" ? ({ decision: "pending", by: null } as const) : BY_CONTRACT;
    const asked = this.#asked.splice(0).map(({ id: request, ...call }): Permission => {
      return { ...stamp("permission"), request, ...call, ...verdict };
    });
    let all: Permission[] = [];
    await amend<Permission>(placesOf(this.dir).permissions, (earlier) => {
      const gone = undecided([...earlier, ...asked]).filter(({ request }) => this.#withdrawn.has(request));
      all = [...earlier, ...asked, ...gone.map((request) => settled(request, { decision: "withdrawn", by: null }))];
      return all.slice(earlier.length);
    });
    for (const { request, decision, note = "A person declined it." } of all) {
      if (decision === "pending" || !this.#unanswered.delete(request) || decision === "withdrawn") continue;
      conversation?.answer(
        request,
        decision === "allow" ? { allow: true } : { allow: false, reason: `Denied. ${note}` },
      );
    }
    return { findings: asked.map(findingOf), hasAnswered: this.#unanswered.size < waiting };
  }
}

/** It quotes the input, since a request's summary leaves out arguments and whitespace. */
function findingOf({ request, tool, summary, input, decision }: Permission): Finding {
  const whole = JSON.stringify(input ?? null);
  const rest = whole.length - QUOTED_LENGTH;
  const call = `${tool}: ${whole.slice(0, QUOTED_LENGTH)}${rest > 0 ? `… and ${rest} more characters` : ""}`;
  return decision === "pending"
    ? { kind: "permission_wait", about: request, summary: `It asks to use ${call}` }
    : { kind: "permission_denied", about: `${tool} ${summary}`, summary: `It was denied ${call}` };
}
