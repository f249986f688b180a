import { existsSync } from "node:fs";
import type { Gateway } from "../gateway/server.ts";
import type { Adapter, Job, Launch } from "../kinds/adapter.ts";
import { eventsIn } from "../kinds/index.ts";
import { secretsIn } from "../kinds/user-files.ts";
import { maskKeyShapes, maskSecrets } from "../process/mask.ts";
import { type ProcessResult, runProcess } from "../process/run.ts";
import { readKeys } from "../providers/keys.ts";
import { probeWith } from "../providers/probe.ts";
import { failure, Refusal, type RunFacts, type SubagentResult, type Verdict } from "../results/result.ts";
import type { AgentEvent } from "./activity.ts";
import { Dialogue } from "./dialogue.ts";
import { Lines } from "./lines.ts";
import { scrubState } from "./scrub.ts";
import { Account } from "./spend.ts";
import { furnishState } from "./state.ts";
import { Stopper } from "./stopper.ts";
import type { AnswerCheck } from "./structured.ts";
import { environmentFor, sandboxFor } from "./surroundings.ts";
import { Tally } from "./tally.ts";
import { Transcript } from "./transcript.ts";
import { judge } from "./verdict.ts";

const DEFAULT_TIMEOUT_MS = 300_000;
const SHOWN_OF_KEY = 20;
const DETAIL_LENGTH = 4096;

interface Plan {
  job: Job;
  adapter: Adapter;
  launch: Launch;
  checkAnswer?: AnswerCheck;
}

/** One run, from the key to the result. */
export async function runJob(plan: Plan): Promise<SubagentResult> {
  const { job } = plan;
  const { provider, hostEnv } = job;
  if (!existsSync(job.cwd)) throw new Refusal("SUBAGENT_BAD_ARGS", `cwd: ${job.cwd} does not exist.`);
  const keys = provider ? await readKeys(provider, hostEnv, job.signal) : [];
  const probed = provider && job.probe ? await probeWith(provider, keys, hostEnv) : undefined;
  if (probed && !probed.ok) return probed;

  const transcript = new Transcript(job);
  using account = new Account(job, transcript);
  const gateway = provider && (await (await import("../gateway/server.ts")).startGateway(job, provider, keys));
  try {
    const exit = await observe(plan, transcript, account, keys, gateway);
    return conclude(plan, transcript, account, exit, judge({ ...plan, exit, transcript, upstream: gateway?.fault }));
  } finally {
    await gateway?.close();
  }
}

/** Runs the process while following what it says, and ends it once that gives a reason to. */
async function observe(
  { job, adapter, launch }: Plan,
  transcript: Transcript,
  account: Account,
  keys: string[],
  gateway?: Gateway,
) {
  const stopper = new Stopper(transcript);
  const { attendant, terminal } = job;
  const prompt = launch.prompt ?? job.prompt;
  const dialogue = attendant && new Dialogue(attendant, transcript, adapter.speech);
  const conversation = adapter.speech && dialogue;
  const take = (event: AgentEvent) => {
    transcript.take(event);
    if (event.type === "tokens") account.noteCall();
    dialogue?.take(event);
    stopper.consider(event);
  };
  const lines = new Lines((line) => eventsIn(adapter, line).forEach(take));
  if (gateway) Object.assign(gateway, { onEvent: take, isShut: () => transcript.halt !== undefined });

  const env = environmentFor(job, launch, gateway);
  const secrets = [
    ...keys,
    ...(job.secrets ?? []),
    ...secretsIn({ env, servers: job.mcpServers }),
    ...(launch.login?.secrets ?? []),
  ];
  // An interactive claude shows the end of its key, to ask whether to use it.
  if (terminal) secrets.push(...secrets.map((secret) => secret.slice(-SHOWN_OF_KEY)));
  if (launch.files) furnishState(job, launch, secrets, gateway);
  using tally = launch.diary && new Tally(launch.diary, take);
  const logs = { log: job.log, stderrLog: job.stderrLog ?? (adapter.read && null) };
  const exit = await runProcess({
    argv: [...job.program, ...launch.args, ...(terminal && prompt ? [prompt] : [])],
    cwd: job.cwd,
    env,
    runId: job.runId,
    input: conversation ? (input) => conversation.open(input, prompt) : prompt,
    terminal,
    ...(job.persistIo === false ? {} : logs),
    secrets,
    timeoutMs: job.timeoutMs ?? DEFAULT_TIMEOUT_MS,
    maxOutputBytes: job.maxOutputBytes,
    signal: job.signal ? AbortSignal.any([job.signal, stopper.signal]) : stopper.signal,
    sandbox: sandboxFor(job, launch),
    onSpawn(process) {
      job.onSpawn?.(process);
      attendant?.onStart({ conversation, mask: (text) => maskSecrets(text, secrets) });
    },
    fastStdout: adapter.read !== undefined,
    onStdout: adapter.read && ((chunk) => lines.push(chunk)),
  });
  lines.flush();
  tally?.look();
  stopper.dispose();
  scrubState(job.stateDir);
  return exit;
}

function conclude(
  plan: Plan,
  transcript: Transcript,
  account: Account,
  exit: ProcessResult,
  verdict?: Verdict,
): SubagentResult {
  const { job, adapter, launch, checkAnswer } = plan;
  const { report } = transcript;
  const facts: RunFacts = {
    session_id: transcript.sessionId,
    model: transcript.model ?? (Object.keys(report?.models ?? {})[0] || job.model) ?? null,
    ...account.settle(),
    exit_code: exit.exitCode,
    duration_ms: exit.durationMs,
    num_turns: report?.turns ?? null,
    permission_denials: report?.denials ?? [],
    ...(launch.downgrade && { slim_downgrade: launch.downgrade }),
  };
  const fail = ({ detail = "", ...rest }: Verdict) =>
    failure({ ...rest, detail: maskKeyShapes(detail).slice(-DETAIL_LENGTH).trim() }, facts);
  if (verdict) return fail(verdict);

  const result = adapter.read ? (report?.answer ?? transcript.lastText) : exit.stdout.trimEnd();
  const checked = checkAnswer?.(result, report?.structured);
  if (checked && "error_code" in checked) return fail(checked);
  return { ok: true, result, ...(checked && { structured_output: checked.value }), ...facts };
}
