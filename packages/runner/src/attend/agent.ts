import { factsOf, failure, type SubagentRequest, type SubagentResult } from "@aw/subagent";
import type { Finding } from "../live/incidents.ts";
import { placesOf } from "../live/places.ts";
import type { RunFolder } from "../record/folder.ts";
import type { AgentWork } from "../request.ts";
import type { Patrol } from "../supervisor/patrol.ts";
import { Attendance, type Cause, type Terms } from "./attendance.ts";
import { findingAtExit } from "./findings.ts";
import { steersToResend } from "./resend.ts";
import { Terminal, type TerminalServer } from "./terminal.ts";

/** Who and what attend an agent's run. */
export interface Company extends Omit<Terms, "channel" | "keepsWords"> {
  readonly retryOf: string | null;
  readonly patrol?: Patrol;
  /** Makes the run interactive, in a pane of this server. */
  readonly tmux?: TerminalServer;
}

/** Tools that aw itself serves, such as the one in which a lead waits for its team. */
const HOST_TOOLS = "mcp__aw__";

export const STALLED = "It made no progress, so the supervisor ended it.";
const LOST = "Its terminal was closed while it ran: the pane or the tmux server was killed.";
const LEFT = {
  error_code: "SUBAGENT_FAILED",
  error_msg: 'It exited without "aw message done".',
  suggestion: "Look at what it changed, then retry it if that is not all.",
} as const;

/** Makes an agent's run reachable: what its request needs for that, and the way to run it. Nothing is written yet. */
export function attendAgent(
  work: AgentWork,
  folder: RunFolder,
  company: Company,
  given: Pick<SubagentRequest, "env" | "signal" | "onActivity">,
) {
  const { kind } = work.agent;
  const { inbox, outbox } = placesOf(folder.dir);
  const terminal = company.tmux && new Terminal(folder.dir, company.tmux, kind);
  const channel = kind === "claude" && !terminal ? "conversation" : "inbox";
  const attendance = new Attendance(folder.dir, { ...company, channel, keepsWords: work.options?.persistIo });
  const request = {
    attendant: attendance,
    terminal: terminal?.standIn,
    mailbox: { readable: inbox, writable: outbox },
    env: { ...given.env, AW_INBOX: inbox, AW_OUTBOX: outbox },
    signal: AbortSignal.any([attendance.signal, given.signal ?? []].flat()),
    onActivity(activity) {
      attendance.onActivity(activity);
      given.onActivity?.(activity);
    },
  } satisfies Partial<SubagentRequest>;

  const isExcused = () => attendance.calling?.startsWith(HOST_TOOLS) === true;

  async function start(run: () => Promise<SubagentResult>): Promise<SubagentResult> {
    try {
      await terminal?.open();
    } catch (error) {
      return failure({ error_code: "SUBAGENT_FAILED", error_msg: `It got no terminal. ${(error as Error).message}` });
    }
    await attendance.open(steersToResend(folder, company.retryOf), terminal);
    terminal?.follow(attendance);
    using _patrolled = company.patrol?.watch(folder.dir, { isExcused });
    return await run();
  }

  async function around(run: () => Promise<SubagentResult>): Promise<SubagentResult> {
    const ended = await start(run);
    await attendance.drain();
    await terminal?.close();
    const wasLost = terminal?.wasLost === true && !ended.ok && ended.error_code === "SUBAGENT_FAILED";
    // These exit with 0 whenever they are left, even from a dialog that comes before any work.
    const wasLeft = ended.ok && terminal !== undefined && kind !== "command";
    const result = explained(wasLeft ? failure(LEFT, factsOf(ended)) : ended, attendance.cause, wasLost);
    const wasCutShort = !result.ok && (wasLost || request.signal.aborted || result.error_code === "RATE_LIMITED");
    await attendance.close({ findings: findingsOf(result, wasLost), wasCutShort });
    return result;
  }
  return { request, around };
}

/** The result as it is in truth, where the process alone cannot tell why it ended. */
function explained(result: SubagentResult, cause: Cause | undefined, wasLost: boolean): SubagentResult {
  const facts = factsOf(result);
  if (cause?.why === "finished") return { ...facts, ok: true, result: cause.summary };
  if (wasLost) {
    const suggestion = "Look at what it changed, then retry it.";
    return failure({ error_code: "SUBAGENT_FAILED", error_msg: LOST, suggestion }, { ...facts, exit_code: null });
  }
  if (result.ok || result.error_code !== "SUBAGENT_STOPPED" || !cause) return result;
  if (cause.why === "stalled") {
    return failure({ error_code: "SUBAGENT_TIMEOUT", error_msg: STALLED, suggestion: "Read its log." }, facts);
  }
  const error_msg = `Its messages could not be handled: ${cause.error.message}`;
  return failure({ error_code: "SUBAGENT_FAILED", error_msg }, facts);
}

function findingsOf(result: SubagentResult, wasLost: boolean): Finding[] {
  if (result.ok) return [];
  if (wasLost) return [{ kind: "terminal_unavailable", summary: LOST }];
  const code = result.cap ? "BUDGET_EXHAUSTED" : result.error_code;
  return [findingAtExit({ code, message: result.error_msg }, result.exit_code)];
}
