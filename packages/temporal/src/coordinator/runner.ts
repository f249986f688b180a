import { rmSync } from "node:fs";
import { executeRun, type Host, RunFolder, type Runner, type RunRequest, runError, type SealedRun } from "@aw/runner";
import { sealWithoutResult, writeContract } from "@aw/runner/remote";
import { obstacleToExport } from "@aw/worktree";
import { Client, Connection } from "@temporalio/client";
import { connectionOf, DEFAULTS, type FleetOptions, requireReachable, unreachable } from "../options.ts";
import { boardRefsOf, RESULT, runRefOf, type Ticket } from "../protocol.ts";
import { persist } from "../trouble.ts";
import { type Berth, openBerth } from "./berth.ts";
import { Flight } from "./flight.ts";
import { follow } from "./follow.ts";
import type { Link } from "./link.ts";
import { sendOrder } from "./order.ts";
import { readResult } from "./result.ts";
import { Traffic } from "./traffic.ts";
import { Workflows } from "./workflows.ts";

const LOST_AFTER_MS = 30_000;

const CHANNEL = {
  connectTimeout: 5000,
  // Calls are tried again here. The SDK's own retries outlive the connection, and then throw where nothing can catch.
  interceptors: [],
  channelArgs: { "grpc.max_reconnect_backoff_ms": 2000 },
};

export interface CoordinatorOptions extends FleetOptions {
  /** A folder for short-lived files, on the file system of aw's state. It is the board's own, and always the same. */
  readonly scratch: string;
  /** How long a worker may be silent before its attempts are ended. Thirty seconds by default. */
  readonly lostAfterMs?: number;
  /** Hears of what holds runs up, such as a queue that no worker serves. */
  readonly onDelay?: (delay: string) => void;
}

interface Session {
  readonly berth: Berth;
  readonly link: Link;
  readonly traffic: Traffic;
  /** Why no worker could check the repository out. */
  readonly obstacle: string | undefined;
}

/** Carries out one board's runs on a fleet. Pass it to `runPlan` as `runner`, and dispose of it afterwards. */
export class TemporalRunner implements Runner, AsyncDisposable {
  readonly fleet: string;
  #session: Promise<Session> | undefined;

  private constructor(
    private readonly client: Client,
    private readonly options: CoordinatorOptions,
  ) {
    this.fleet = options.address;
  }

  /** @throws {FleetError} if Temporal or the git remote cannot be reached. */
  static async connect(options: CoordinatorOptions): Promise<TemporalRunner> {
    const connection = await Connection.connect({ ...connectionOf(options), ...CHANNEL }).catch((error) =>
      unreachable(options, error),
    );
    const client = new Client({ connection, namespace: options.namespace });
    await requireReachable(client, options).catch(async (error) => {
      await connection.close();
      throw error;
    });
    return new TemporalRunner(client, options);
  }

  async execute(request: RunRequest, host: Host, signal: AbortSignal): Promise<SealedRun> {
    // The first has nothing to run. The second has files that must not leave this machine.
    if (request.work.kind === "refused" || request.exam) return await executeRun(request, host, signal);
    const { queue: usual = DEFAULTS.queue, lostAfterMs = LOST_AFTER_MS } = this.options;
    const { id: run, runsOn: queue = usual } = request;
    const { link, traffic, obstacle } = await this.#open(host, request.base.id);
    // It stands until the worker's own comes back, and is what a lost run is sealed with.
    await writeContract(new RunFolder(host.runsDir, run).create(), { ...request, sandbox: null }, host);
    const flight = new Flight(link, run);
    flight.queue = queue;
    using _included = traffic.include(flight);

    const order = obstacle ? cannotTravel(obstacle) : await sendOrder(link, request, queue, signal);
    if (typeof order !== "string") {
      return await sealWithoutResult(host, flight.folder, {
        error: signal.aborted ? null : order,
        mayHaveWorked: false,
      });
    }
    const ticket: Ticket = { schema: "aw/ticket/v1", board: link.board, run, order, lostAfterMs };
    // It fails only once the run is to stop, which `follow` then sees to, whether or not the start got through.
    await Promise.allSettled([persist(() => link.workflows.start(ticket, queue), signal)]);
    return await follow(link, flight, signal);
  }

  async recover(run: string, host: Host, signal: AbortSignal): Promise<SealedRun | undefined> {
    const folder = new RunFolder(host.runsDir, run);
    const base = folder.readContract()?.base;
    if (!base) return void rmSync(folder.dir, { recursive: true, force: true });
    const { link, traffic } = await this.#open(host, base);
    const flight = new Flight(link, run);
    using _included = traffic.include(flight);
    return folder.readSealed() ?? (await follow(link, flight, signal));
  }

  async peek(runs: readonly string[], host: Pick<Host, "repository" | "key" | "runsDir">) {
    const results = new Map<string, SealedRun>();
    const base = runs.map((run) => new RunFolder(host.runsDir, run).readContract()?.base).findLast(Boolean);
    if (!base) return results;
    // Not the session's, whose files an engine would clear away as it takes the board over.
    await using berth = await openBerth(this.options, host, base);
    const { depot, board } = berth;
    await depot.fetch(`${boardRefsOf(board)}/runs/`);
    for (const run of runs) {
      const head = await depot.repository.objects.readCommit(runRefOf({ board, run }));
      const result = head?.message === RESULT && (await readResult({ ...berth, host }, run, head.id));
      if (result && "outcome" in result) results.set(run, result);
    }
    return results;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const session = await this.#session;
    await session?.traffic[Symbol.asyncDispose]();
    await Promise.all([session?.berth[Symbol.asyncDispose](), this.client.connection.close()]);
  }

  /** On the first run, since only then is the board known to be this process's. */
  async #open(host: Host, base: string): Promise<Session> {
    const { address, onDelay, syncMs = DEFAULTS.syncMs } = this.options;
    const begin = async (): Promise<Session> => {
      const [berth, obstacle] = await Promise.all([
        openBerth(this.options, host, base),
        obstacleToExport(host.repository, base),
      ]);
      // An update waits for its turn to be pushed, and again to be fetched.
      const silenceMs = (this.options.lostAfterMs ?? LOST_AFTER_MS) + 2 * syncMs;
      const link = { ...berth, host, workflows: new Workflows(this.client), silenceMs };
      return { berth, link, obstacle, traffic: new Traffic(link, { address, syncMs, onDelay }) };
    };
    this.#session ??= begin();
    const session = await this.#session;
    // A team's board shares its parent's runner, and has a host of its own.
    return { ...session, link: { ...session.link, host } };
  }
}

const cannotTravel = (obstacle: string) =>
  runError("REMOTE_FAILED", `This repository ${obstacle}, so a worker could not check it out.`, {
    retryable: false,
    suggestion: "Run the plan on this machine, with --no-temporal.",
  });
