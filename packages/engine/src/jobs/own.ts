import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { loadSigningKey } from "@aw/evidence";
import { type Lock, tryLock } from "@aw/journal";
import { type AgentWork, type News, newId, prepareSingleRun, type ReadyRun } from "@aw/runner";
import type { Activity, SubagentFailure } from "@aw/subagent";
import { removePath } from "@aw/worktree";
import { InputError } from "../input/error.ts";
import { Notifier } from "../live/notify.ts";
import { type Home, keyFileOf, runsDirOf, SNAPSHOT_REFS } from "../store/places.ts";
import { type Worker, workerFor } from "./agent.ts";
import { occupy } from "./checkout.ts";
import { describeJob, isSealed, type JobStatus } from "./describe.ts";
import { noSuchJob } from "./find.ts";
import { briefed, filesOfAw, provideAw, type Self } from "./interactive.ts";
import { launchTerms } from "./launch.ts";
import { type JobOrder, stillRunning } from "./order.ts";
import { conversationOf, conversationsDirOf, jobFilesOf, openJobJournal, readJob } from "./records.ts";
import { type JobHost, jobSandbox } from "./sandbox.ts";
import { jobStatus } from "./status.ts";

const HANDOVER_MS = 10;

/** A step of a job. None holds a key or the value of a variable. */
export type JobEvent =
  | Activity
  | News
  | { type: "unsandboxed" }
  | {
      type: "prepared";
      agent: string;
      provider: string | null;
      sandbox: string;
      argv: readonly string[];
      env_names: readonly string[];
    }
  | { type: "started"; job: JobStatus };

export interface JobOptions extends JobHost {
  /** For an interactive agent to run. */
  readonly self: Self;
  /** Stops the job. */
  readonly signal?: AbortSignal;
  readonly onEvent?: (event: JobEvent) => void;
}

/** An attempt that can start, and is not on record yet. */
export interface ReadyJob {
  readonly ok: true;
  /** Makes this process the job's owner until the attempt is sealed. */
  run(): Promise<JobStatus>;
}

/** Readies an attempt at a job, or says why it cannot start. */
export async function prepareJob(order: JobOrder, options: JobOptions): Promise<ReadyJob | SubagentFailure> {
  const { home, config, env, signal, onEvent } = options;
  const worker = workerFor(config, order.spec);
  if (!worker.ok) return worker;
  const { name, agent, spec } = worker;
  const { scratch } = jobFilesOf(home, order.id);
  const [sandbox, launched] = await Promise.all([
    jobSandbox(options, worker, scratch, spec.launch?.interactive ? filesOfAw(scratch, options.self) : []),
    launchTerms(options, order),
  ]);
  const notifier = new Notifier(home, config.notify, env);
  const retryOf = order.earlier.at(-1) ?? null;
  const stopper = new AbortController();
  const run = order.earlier.length === 0 ? order.id : newId();
  const request = {
    id: run,
    job: order.id,
    attempt: order.earlier.length + 1,
    retryOf,
    isRestart: retryOf !== null && readJob(home, order.id)?.restarts.includes(retryOf),
    ticket: spec.ticket,
    tier: spec.tier,
    permissions: spec.permissions,
    ...launched,
    cwd: spec.cwd,
    work: workOf(home, order, worker),
    timeoutMs: spec.timeout_ms,
    sandbox,
    onActivity: onEvent,
    onNews(news: News) {
      onEvent?.(news);
      notifier.hear(news);
    },
  };
  const stopped = AbortSignal.any([stopper.signal, signal ?? []].flat());
  const ready = await prepareSingleRun(request, { runsDir: runsDirOf(home), env }, stopped);
  if (!ready.ok) return ready;

  if (!sandbox && agent.sandbox !== "off") onEvent?.({ type: "unsandboxed" });
  const names = { agent: name, provider: spec.provider ?? null, sandbox: sandbox?.level ?? "none" };
  onEvent?.({ type: "prepared", ...names, argv: ready.argv, env_names: ready.envNames });
  return {
    ok: true,
    run: () =>
      own({ ...order, spec }, { run, ready, stopper, root: launched.checkout?.baseline.root }, options).finally(() =>
        notifier.flush(),
      ),
  };
}

function workOf(home: Home, { id, prompt }: JobOrder, { name, agent, provider, spec }: Worker): AgentWork {
  const conversation = join(conversationsDirOf(home), conversationOf({ id, spec }));
  const { scratch } = jobFilesOf(home, id);
  const isKept = agent.kind !== "command" && (spec.persist_io || spec.resume);
  return {
    kind: "agent",
    name,
    agent,
    provider,
    prompt: spec.launch?.interactive && agent.kind !== "command" ? briefed(prompt, scratch) : prompt,
    conversationDir: isKept ? conversation : join(scratch, "conversation"),
    resume: spec.resume?.session_id,
    limits: { usd: spec.max_budget_usd ?? null, tokens: spec.max_tokens ?? null },
    options: { schema: spec.schema, probe: spec.probe, maxTurns: spec.max_turns, persistIo: spec.persist_io },
  };
}

async function own(
  order: JobOrder,
  { run, ready, stopper, root }: { run: string; ready: ReadyRun; stopper: AbortController; root?: string },
  { home, env, self, onEvent }: JobOptions,
): Promise<JobStatus> {
  const { id, spec, tags, earlier } = order;
  using arrival = root === undefined ? undefined : await occupy(home, root, id);
  using _lock = await claim(home, order);
  await using journal = await openJobJournal(home, id, (record) => {
    if (record.type === "stop" && record.run === run) stopper.abort();
  });
  // A job that could no longer be told to stop must not go on.
  let deafness: Error | undefined;
  using _following = journal.follow((error) => {
    deafness = error;
    stopper.abort();
  });
  const { scratch } = jobFilesOf(home, id);
  if (spec.launch?.interactive) provideAw(scratch, self);
  const opened = earlier.length === 0 ? [{ type: "opened", spec, tags } as const] : [];
  const key = await loadSigningKey(keyFileOf(home));
  await journal.append(...opened, { type: "started", run, pid: process.pid });
  arrival?.release();

  const executing = ready.execute({ key, env, snapshotRefs: SNAPSHOT_REFS, scratch });
  const job = readJob(home, id);
  if (job) onEvent?.({ type: "started", job: describeJob(home, job) });
  const result = await executing.finally(() => removePath(scratch));
  if (deafness && !result.ok) throw deafness;
  // The stored result may lack the answer.
  return { ...(await jobStatus(home, id)), ...result };
}

/** Takes the job's lock, unless another attempt has begun since the order was made. */
async function claim(home: Home, { id, earlier }: JobOrder): Promise<Lock> {
  const files = jobFilesOf(home, id);
  mkdirSync(files.dir, { recursive: true, mode: 0o700 });
  for (;;) {
    const lock = tryLock(files.lock);
    const job = readJob(home, id);
    if ((job?.runs.length ?? 0) !== earlier.length) {
      lock?.release();
      if (!job) throw noSuchJob(id);
      throw isSealed(home, job)
        ? new InputError("REFUSED", `The job ${id} has just been retried. "aw status ${id}" shows how that went.`)
        : stillRunning(id);
    }
    if (lock) return lock;
    // The last owner lets go just after its seal.
    await sleep(HANDOVER_MS);
  }
}
