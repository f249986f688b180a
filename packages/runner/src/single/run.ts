import { receiptDigest } from "@aw/evidence";
import { failure, type Sandbox, type SubagentFailure, type SubagentResult } from "@aw/subagent";
import { recordContract } from "../contract.ts";
import { RunFolder } from "../folder.ts";
import { endRun, unreportedWork } from "../recover.ts";
import type { AgentWork, Host, Oversight, RunRequest } from "../request.ts";
import { type Findings, NOTHING_FOUND, sealRun } from "../seal.ts";
import { recordedIn } from "../site.ts";
import { agentWorked, LOG, prepareAgent } from "../work.ts";
import { withoutWords, writeResult } from "./result.ts";

/** A run on no board. It works in a folder of the user's, and nothing there is snapshot or checked. */
export interface SingleRequest
  extends Pick<RunRequest, "id" | "attempt" | "retryOf" | "timeoutMs" | "onActivity">,
    Oversight {
  readonly job: string;
  readonly cwd: string;
  readonly work: AgentWork;
  readonly sandbox: Sandbox | null;
}

/** A single run that can start, and has left no trace yet. */
export interface ReadyRun {
  readonly ok: true;
  readonly argv: readonly string[];
  readonly envNames: readonly string[];
  /** Takes the run from contract to receipt. The contract is on the disk by the time that this returns its promise. */
  execute(host: Pick<Host, "key">): Promise<SubagentResult>;
}

/** Readies a single run, or says why it cannot start. If `signal` aborts, it is sealed as interrupted. */
export async function prepareSingleRun(
  request: SingleRequest,
  { runsDir, env }: Pick<Host, "runsDir" | "env">,
  signal: AbortSignal,
): Promise<ReadyRun | SubagentFailure> {
  const { id, job, cwd, work, timeoutMs, onActivity } = request;
  const folder = new RunFolder(runsDir, id);
  const prepared = await prepareAgent(work, folder, {
    ...recordedIn(folder, LOG),
    runId: id,
    cwd,
    timeoutMs,
    signal,
    sandbox: request.sandbox ?? undefined,
    hostEnv: env,
    env: { AW_JOB_ID: job, AW_ATTEMPT: String(request.attempt) },
    onActivity,
  });
  if (!prepared.ok) return prepared;
  return {
    ...prepared,
    async execute(host) {
      recordContract(folder.create(), request, prepared, { job: { id: job, cwd } });
      const result = await prepared.run();
      const wasStopped = !result.ok && result.error_code === "SUBAGENT_STOPPED";
      const verdict = result.ok ? "passed" : wasStopped ? "interrupted" : "failed";
      await sealResult(host, folder, id, verdict, work.options?.persistIo === false ? withoutWords(result) : result);
      return result;
    },
  };
}

/** Closes a single run whose owner died: ends its processes and seals it as interrupted. A sealed one stands. */
export async function recoverSingleRun(run: string, host: Pick<Host, "runsDir" | "key">): Promise<void> {
  const folder = new RunFolder(host.runsDir, run).create();
  if (receiptDigest(folder.dir)) return;
  await endRun(run, folder);
  const died = failure({
    error_code: "SUBAGENT_FAILED",
    error_msg: "The aw process that owned the run died before sealing it.",
    suggestion: "Look at what it changed, then retry it.",
  });
  await sealResult(host, folder, run, "interrupted", { ...died, session_id: unreportedWork(folder).session_id });
}

function sealResult(
  host: Pick<Host, "key">,
  folder: RunFolder,
  run: string,
  verdict: Findings["verdict"],
  result: SubagentResult,
) {
  const { report, error } = agentWorked(result);
  writeResult(folder, result);
  const identity = { run, board: null, task: null, base: null };
  return sealRun(host, folder, identity, { ...NOTHING_FOUND, verdict, error, work: report });
}
