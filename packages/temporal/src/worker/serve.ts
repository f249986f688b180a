import { hostname } from "node:os";
import { fileURLToPath } from "node:url";
import { loadSigningKey, type Outcome, storeAt } from "@aw/evidence";
import { Patrol, type Policy } from "@aw/runner";
import type { Machine } from "@aw/runner/remote";
import { Client } from "@temporalio/client";
import { DefaultLogger, makeTelemetryFilterString, NativeConnection, Runtime, Worker } from "@temporalio/worker";
import { connectionOf, DEFAULTS, type FleetOptions, requireReachable, unreachable } from "../options.ts";
import type { Ticket } from "../protocol.ts";
import { messageOf } from "../trouble.ts";
import { type Bench, carryOut } from "./carry-out.ts";
import { Yard } from "./yard.ts";

const TIDY_MS = 3600_000;
const IDLE_MS = 60_000;

/** What a worker does. A result is `too-late` if the coordinator had given the run up. */
export type WorkerEvent =
  | { type: "ready"; name: string; queue: string; slots: number; key: string }
  | { type: "started"; run: string; board: string; task: string }
  | { type: "ended"; run: string; board: string; task: string; verdict: Outcome["verdict"] | "too-late" }
  | { type: "trouble"; run?: string; message: string };

export interface WorkerOptions extends FleetOptions {
  /** aw's state folder, which holds the key that it signs with. Its mirror and worktrees go there too. */
  readonly stateDir: string;
  /** How many runs it takes at once. */
  readonly slots: number;
  /** Its own agents, environment and sandbox. */
  readonly machine: Machine;
  /** The folder from which a plan's `copy` paths are taken. */
  readonly copyFrom: string;
  /** How it supervises its runs. */
  readonly policy: Policy;
  readonly signal: AbortSignal;
  readonly onEvent?: (event: WorkerEvent) => void;
}

let hasRuntime = false;

export async function serve(options: WorkerOptions): Promise<void> {
  const { namespace, slots, machine, signal, queue = DEFAULTS.queue, syncMs = DEFAULTS.syncMs } = options;
  const tell = (event: WorkerEvent) => options.onEvent?.(event);
  const onError = (error: unknown) => tell({ type: "trouble", message: messageOf(error) });
  installRuntime(onError);
  const connection = await NativeConnection.connect(connectionOf(options)).catch((error) =>
    unreachable(options, error),
  );
  await using _connected = { [Symbol.asyncDispose]: () => connection.close() };
  const client = new Client({ connection, namespace });
  await requireReachable(client, options);

  const key = await loadSigningKey(storeAt(options.stateDir).signingKey);
  // What the patrol finds reaches the coordinator through the run's journals.
  using patrol = new Patrol(options.policy, () => undefined, onError);
  await using yard = await Yard.open({ ...options, key, patrol });
  await yard.tidy();
  const name = `${hostname()}/${process.pid}`;
  const trusted = [key, ...options.trusted];
  const bench: Bench = { name, queue, key, trusted, machine, yard, client, syncMs, signal, tell };
  const worker = await Worker.create({
    connection,
    namespace,
    identity: name,
    taskQueue: queue,
    workflowBundle: { codePath: fileURLToPath(new URL("workflow-bundle.cjs", import.meta.url)) },
    activities: { carryOut: (ticket: Ticket) => carryOut(bench, ticket) },
    maxConcurrentActivityTaskExecutions: slots,
    // A cached workflow is tied to its worker, and would wait for that one after its death.
    maxCachedWorkflows: 0,
    // An activity paces its own heartbeats.
    maxHeartbeatThrottleInterval: 250,
  });

  const tidying = setInterval(() => yard.tidy().catch(onError), TIDY_MS).unref();
  const closing = setInterval(() => yard.closeIdle().catch(onError), IDLE_MS).unref();
  const running = worker.run();
  const stop = () => worker.getState() === "RUNNING" && worker.shutdown();
  if (signal.aborted) stop();
  signal.addEventListener("abort", stop);
  tell({ type: "ready", name, queue, slots, key: key.id });
  await running.finally(() => [tidying, closing].forEach(clearInterval));
}

/** Left to itself, Temporal's runtime would print, and take over the process's signals. */
function installRuntime(onError: (message: string) => void): void {
  if (hasRuntime) return;
  hasRuntime = true;
  Runtime.install({
    logger: new DefaultLogger("ERROR", ({ message }) => onError(`Temporal: ${message}`)),
    shutdownSignals: [],
    telemetryOptions: {
      logging: { filter: makeTelemetryFilterString({ core: "ERROR", other: "ERROR" }), forward: {} },
    },
  });
}
