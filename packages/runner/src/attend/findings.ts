import type { ToolReturn } from "@aw/subagent";
import type { Finding } from "../live/incidents.ts";

const REPEATS = 3;

/** Notices an agent that makes the same failing call again and again, with nothing that works in between. */
export class Repeats {
  readonly #failures = new Map<string, number>();

  take({ tool, summary, input, failed }: ToolReturn): Finding | undefined {
    if (!failed) return void this.#failures.clear();
    // A model rewords its description of a command without changing the command.
    const about = JSON.stringify([tool, typeof input === "object" ? { ...input, description: undefined } : input]);
    const count = (this.#failures.get(about) ?? 0) + 1;
    this.#failures.set(about, count);
    if (count !== REPEATS) return undefined;
    return {
      kind: "repeated_tool_failure",
      about,
      summary: `The same call has failed ${count} times: ${tool} ${summary}`,
    };
  }
}

const BY_CODE: Record<string, Finding["kind"]> = {
  SUBAGENT_TIMEOUT: "timeout",
  SUBAGENT_STOPPED: "interrupted",
  SUBAGENT_OUTPUT_TOO_LARGE: "output_capture_exhausted",
  FINGERPRINT_MISSING: "command_not_found",
  KEY_INVALID: "authentication",
  RATE_LIMITED: "rate_limit",
  INSUFFICIENT_BALANCE: "budget",
  BUDGET_EXHAUSTED: "budget",
  PROVIDER_UNREACHABLE: "network",
  PROVIDER_API_ERROR: "network",
};
const BY_EXIT: Record<number, Finding["kind"]> = { 126: "not_executable", 127: "command_not_found" };

/** The incident of work that failed. It goes by codes, never by what the process printed. */
export function findingAtExit({ code, message }: { code: string; message: string }, exitCode: number | null): Finding {
  return { kind: BY_CODE[code] ?? BY_EXIT[exitCode ?? 0] ?? "unclassified", summary: message };
}
