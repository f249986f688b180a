import { digest } from "@aw/evidence";
import type { TaskSpec } from "../plan/plan.ts";

function sorted(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(sorted);
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(entries.map(([key, item]) => [key, sorted(item)]));
}

/** Gives each call of one execution the key under which its leaf is found again. */
export class Keys {
  readonly #occurrences = new Map<string, number>();
  /** Stands for the set of changes that the script has seen land, whatever their order. */
  #changes = 0n;

  constructor(private readonly base: string) {}

  /** What a leaf is asked counts. Its label, its phase and its limits do not. */
  next({ work, scope, checks, changes, resultSchema }: Omit<TaskSpec, "name">): string {
    const asked = work.kind === "agent" && [work.agent, work.model, work.prompt, work.overrides];
    const request = digest(JSON.stringify([asked, scope, checks, changes, sorted(resultSchema)]));
    const situated = `${request} ${this.base} ${this.#changes.toString(16)}`;
    const occurrence = (this.#occurrences.get(situated) ?? 0) + 1;
    this.#occurrences.set(situated, occurrence);
    return digest(`${situated} ${occurrence}`).slice(0, 32);
  }

  /** The run counts as well as the key, since a leaf that a person has retried makes another change. */
  sawChange(key: string, run: string): void {
    this.#changes ^= BigInt(`0x${digest(`${key} ${run}`)}`);
  }
}
