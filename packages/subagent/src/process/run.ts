import type { Writable } from "node:stream";
import type { Command, Sandbox } from "../sandbox/sandbox.ts";
import { endFamily } from "./end.ts";
import { Output, type OutputOptions } from "./output.ts";
import { type Spawned, spawnMarked } from "./spawn.ts";
import { type ProcessRef, table } from "./table.ts";
import { type Watch, watch } from "./watchdog.ts";

/** With every known descendant dead the pipes close at once. This only bounds one that escaped and holds them. */
const DRAIN_MS = 250;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** One program to run. */
export interface ProcessRequest extends OutputOptions {
  argv: string[];
  cwd: string;
  /** The whole environment, but for `AW_RUN_ID` and `AW_SPAWN_IDS`, by which descendants are found. */
  env: Record<string, string>;
  runId: string;
  /** All of stdin, or a function that is given it to write to. Without it, stdin is empty. */
  input?: string | ((stdin: Writable) => void);
  /** Given the command, sandbox and all, returns one that runs it on a terminal and stands in for it here. */
  terminal?: (command: Command) => Command;
  /** Makes stdout a socket, which is faster than a pipe but cannot be opened as `/dev/stdout` on Linux. */
  fastStdout?: boolean;
  timeoutMs?: number;
  signal?: AbortSignal;
  sandbox?: Sandbox;
  onSpawn?: (process: ProcessRef) => void;
}

/** How a program ended. */
export interface ProcessResult {
  ending: "exited" | "timeout" | "stopped" | "overflow" | "unstartable";
  exitCode: number | null;
  signal: string | null;
  durationMs: number;
  /** The last 16 KiB of both streams, or why the program could not start. */
  tail: string;
  /** The last 1 MiB of stdout. */
  stdout: string;
  /** The last 16 KiB of stderr. */
  stderr: string;
}

type Outcome = Pick<ProcessResult, "ending" | "exitCode" | "signal"> & { tail?: string };

const unstartable = (tail: string): Outcome => ({ ending: "unstartable", exitCode: null, signal: null, tail });

/**
 * Runs a program and resolves when it and all its descendants are dead. If this process dies first, they are ended too.
 * It rejects only if the log cannot be written or a callback throws, and then also after ending them.
 */
export async function runProcess(request: ProcessRequest): Promise<ProcessResult> {
  const start = performance.now();
  const output = new Output(request);
  const watched = watch();
  try {
    const outcome = await execute(request, output, watched);
    output.flush();
    return {
      tail: output.tails.both.toString(),
      stdout: output.tails.stdout.toString(),
      stderr: output.tails.stderr.toString(),
      durationMs: Math.round(performance.now() - start),
      ...outcome,
    };
  } finally {
    watched.release();
    output.close();
  }
}

async function execute(request: ProcessRequest, output: Output, watched: Watch): Promise<Outcome> {
  if (request.signal?.aborted) return { ending: "stopped", exitCode: null, signal: null };
  const forksBefore = table.forks();
  let spawned: Spawned;
  try {
    spawned = spawnMarked(request, watched.mark);
  } catch (error) {
    return unstartable((error as Error).message);
  }
  const { child, streams } = spawned;
  if (child.pid === undefined)
    return unstartable(await new Promise((done) => child.on("error", (e) => done(e.message))));

  watched.spawned(child.pid);
  const leader = table.identify(child.pid);
  const closed = [child, streams.stdout, streams.stderr].map((part) => new Promise((done) => part.on("close", done)));
  const { ending, faults } = await supervise(spawned, request, output, leader);
  const family = { mark: watched.mark, leaders: [leader], birth: { leader, forksBefore } };
  await endFamily(family, ending === "overflow" ? 0 : undefined);
  await drain(Promise.all(closed));
  for (const stream of [child.stdin, ...Object.values(streams)]) stream?.destroy();
  if (faults.length > 0) throw faults[0];
  return { ending: output.overflowed ? "overflow" : ending, exitCode: child.exitCode, signal: child.signalCode };
}

/** Reads the child until the first reason to end it. Output that comes later is still stored. */
async function supervise({ child, streams }: Spawned, request: ProcessRequest, output: Output, leader: ProcessRef) {
  const { timeoutMs = Number.POSITIVE_INFINITY, signal, input, onSpawn } = request;
  const faults: unknown[] = [];
  let timer: NodeJS.Timeout | undefined;
  let stop = (): void => undefined;
  const ending = await new Promise<Outcome["ending"]>((end) => {
    stop = () => end("stopped");
    const guarded = (action: () => void) => {
      try {
        action();
      } catch (error) {
        faults.push(error);
        stop();
      }
    };
    for (const stream of ["stdout", "stderr"] as const) {
      streams[stream].on("data", (chunk: Buffer) => {
        guarded(() => output.write(stream, chunk));
        if (output.overflowed) end("overflow");
      });
    }
    child.on("exit", () => end("exited"));
    if (timeoutMs <= LONGEST_TIMER_MS) timer = setTimeout(end, timeoutMs, "timeout");
    signal?.addEventListener("abort", stop);
    if (typeof input === "function" && child.stdin) input(child.stdin);
    guarded(() => onSpawn?.(leader));
  });
  clearTimeout(timer);
  signal?.removeEventListener("abort", stop);
  return { ending, faults };
}

async function drain(closed: Promise<unknown>) {
  let timer: NodeJS.Timeout | undefined;
  // Timers run before reads, so on a stalled event loop the pipes get one more turn.
  const late = new Promise((done) => {
    timer = setTimeout(() => setImmediate(done), DRAIN_MS);
  });
  await Promise.race([closed, late]);
  clearTimeout(timer);
}
