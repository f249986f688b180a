import { mkdirSync } from "node:fs";
import { tryLock } from "@aw/journal";
import type { News, Runner } from "@aw/runner";
import { isAskedAnew } from "../base/applied.ts";
import type { StartOptions } from "../base/start.ts";
import type { Config } from "../config/config.ts";
import type { Durations } from "../decide/durations.ts";
import type { OnEdit } from "../decide/paid-work.ts";
import { InputError } from "../input/error.ts";
import { type Company, drive } from "../loop/drive.ts";
import { awaitLock } from "../loop/lock.ts";
import { requireSameSource } from "../loop/preflight.ts";
import type { Plan } from "../plan/plan.ts";
import { Ledger } from "../store/ledger.ts";
import { type Project, placesOf } from "../store/places.ts";
import type { LedgerRecord } from "../store/records.ts";
import type { Crew } from "../teams/crew.ts";
import { withGuardedListener } from "./listener.ts";

/** Something that a person should know and that the ledger does not record. */
export type Notice =
  | News
  | { type: "following" }
  | { type: "edits-wait" }
  | { type: "dirty-checkout" }
  | { type: "unsandboxed" }
  | { type: "ready" }
  | { type: "unsealable" }
  | { type: "setting-up"; task: string; command: string }
  | { type: "behind-head"; ref: string; commits: number };

/** What happens on a team's board is told with the name of the `team`. */
export type BoardEvent = (LedgerRecord | Notice) & { readonly team?: string };

export interface RunOptions extends StartOptions {
  readonly project: Project;
  readonly config: Config;
  /** As the plan's `fixes_checks`. */
  readonly fixesChecks?: boolean;
  /** Start over, from HEAD or the plan's `base`. */
  readonly fresh?: boolean;
  /** Start no more than this many tasks. */
  readonly limit?: number;
  /** Runs only these tasks of the plan, and what they wait for. */
  readonly only?: readonly string[];
  /** Without it, an edit of the plan that would redo an agent's finished work throws a `PaidWorkError`. */
  readonly onEdit?: OnEdit;
  /** In place of the plan's. */
  readonly concurrency?: number;
  /** Says how long tasks have taken elsewhere, for those that this board has not timed. It is asked at most once. */
  readonly durations?: () => Durations | undefined;
  /** Carries out the runs, in place of this machine. */
  readonly runner?: Runner;
  /** Stops the work and leaves it resumable. If another process has the board, this one only stops following. */
  readonly signal?: AbortSignal;
  /** Hears of all that happens on the board, whichever process does it. If it throws, the work stops, with that error. */
  readonly onEvent?: (event: BoardEvent) => void;
  /** @internal For a team's board, its root's. */
  readonly crew?: Crew;
}

/** `settled`: nothing more can happen without a person. `stopped`: it was interrupted. */
export type Ending = "settled" | "stopped";

/** Takes a plan as far as it can go, continuing its board if there is one. If that is running already, follows it. */
export function runPlan(plan: Plan, options: RunOptions): Promise<Ending> {
  return runBoard(plan, options);
}

export function runBoard(plan: Plan, options: RunOptions, company?: Company): Promise<Ending> {
  return withGuardedListener(options, (guarded) => driveOrFollow(plan, guarded, company));
}

async function driveOrFollow(plan: Plan, options: RunOptions, company?: Company): Promise<Ending> {
  const { project, config, fresh, signal, onEvent, concurrency = 1 } = options;
  if (!(concurrency >= 1))
    throw new InputError("INVALID_ARGUMENT", `concurrency is ${concurrency}, so no task would start. Give 1 or more.`);
  const places = placesOf(project, plan.name);
  mkdirSync(places.dir, { recursive: true, mode: 0o700 });
  await using ledger = await Ledger.open(places.ledger);
  const { history } = ledger;
  const endedBefore = history.engine?.ended;
  using _listening = ledger.listen((record) => onEvent?.(record));

  using atOnce = tryLock(places.lock);
  if (!atOnce && (fresh || options.onto !== undefined)) {
    throw new InputError(
      "BOARD_BUSY",
      `The board "${plan.name}" is running. Stop it first: aw stop --board ${plan.name}`,
    );
  }
  if (!atOnce) {
    requireSameSource(plan, places, history);
    onEvent?.({ type: "following" });
    const live = history.engine?.ended ? undefined : history.engine?.plan;
    if (live && live !== plan.digest) onEvent?.({ type: "edits-wait" });
  }
  using afterWaiting = atOnce ? undefined : await awaitLock(places, ledger, { signal });
  if (!atOnce && !afterWaiting) return "stopped";
  await ledger.refresh();

  const { engine } = history;
  if (afterWaiting && engine?.ended && engine.ended !== endedBefore) {
    // A lead that is being served still needs an engine.
    if (!company && (engine.plan === plan.digest || engine.ended.reason === "stopped")) return engine.ended.reason;
  }
  const isFresh = fresh || (await isAskedAnew(plan, options, history.progress));
  return await drive(
    plan,
    { ...options, fresh: isFresh },
    { project, config, places, ledger, runner: options.runner, crew: options.crew },
    company,
  );
}
