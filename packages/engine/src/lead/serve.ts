import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Control } from "../loop/engine.ts";
import type { Plan } from "../plan/plan.ts";
import { type Ending, type Notice, type RunOptions, runBoard } from "../run/run-plan.ts";
import { placesOf } from "../store/places.ts";
import type { LedgerRecord } from "../store/records.ts";
import { workersFor } from "./agents.ts";
import { Desk } from "./desk.ts";
import type { LeadTool } from "./tool.ts";
import { leadTools } from "./tools.ts";

const OPENING_MS = 20;

export interface ServeOptions extends RunOptions {
  /** Offers the tools to a lead until it leaves, or until `signal` aborts. */
  serve(tools: LeadTool[], signal: AbortSignal): Promise<void>;
  /** No task starts until this resolves. For a lead that may only be looking. */
  readonly startsAfter?: Promise<unknown>;
}

/**
 * Keeps an open board's engine running for as long as a lead from outside is served. If another process has the
 * engine, the tools work through that one, and this process takes over when it ends.
 */
export async function serveBoard(plan: Plan, options: ServeOptions): Promise<Ending> {
  const { project, config, onEvent, startsAfter } = options;
  const agents = workersFor(plan, config, project.env);
  const office = { project, config, places: placesOf(project, plan.name), agents, isDraft: false };
  const over = new AbortController();
  const signal = AbortSignal.any([over.signal, options.signal ?? []].flat());
  let engine: Control | undefined;
  let serving: Promise<void> | undefined;

  async function serve(): Promise<void> {
    let opened = await Desk.open(office);
    // The engine that holds the lock is still opening the board.
    while (!opened && !signal.aborted) opened = await sleep(OPENING_MS).then(() => Desk.open(office));
    if (!opened) return;
    await using desk = opened;
    desk.engine = { sweep: async () => engine?.sweep() };
    await options.serve(leadTools(desk), signal);
  }

  function startServing(): void {
    serving ??= serve().finally(() => over.abort());
    // Its failure is thrown below, once the engine has ended, and must not count as unhandled until then.
    void Promise.allSettled([serving]);
  }

  function hear(event: LedgerRecord | Notice): void {
    onEvent?.(event);
    if (event.type === "following") startServing();
  }

  async function companion(control: Control, stopping: AbortSignal): Promise<void> {
    engine = control;
    startServing();
    if (!stopping.aborted) await once(stopping, "abort");
  }

  try {
    return await runBoard(plan, { ...options, signal, onEvent: hear }, { companion, startsAfter });
  } finally {
    over.abort();
    await serving;
  }
}
