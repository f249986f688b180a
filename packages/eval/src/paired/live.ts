import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { boardNames, type Config, InputError } from "@aw/engine";
import { dropWorktrees, removePath, tryLock } from "@aw/engine/trials";
import { foldersIn } from "@aw/evidence/store";
import { type App, placesOfApp, serveApp } from "./app.ts";
import { type Bench, lockWork } from "./bench.ts";
import { plannedSuite } from "./plan.ts";
import type { ArmName } from "./points.ts";
import { readPairs, readPlan } from "./records.ts";

const STOP_MS = 30_000;

export interface ServeOptions {
  readonly config: Config;
  /** Default: the latest. */
  readonly pair?: number;
  readonly signal: AbortSignal;
  onUp(pair: number, apps: Record<ArmName, Pick<App, "url" | "fault">>): void;
}

/** Serves both apps of a pair until `signal` aborts, or both have ended. */
export async function servePair(bench: Bench, { config, pair: wanted, signal, onUp }: ServeOptions): Promise<void> {
  const plan = readPlan(bench);
  const pair = readPairs(bench, plan).findLast(({ number, arms }) => arms && number === (wanted ?? number));
  if (!pair?.arms) {
    const which = wanted === undefined ? "" : ` ${wanted}`;
    throw new InputError(
      "NOT_FOUND",
      `There is no valid pair${which}. "aw eval paired report" lists those that have run.`,
    );
  }
  const { number, arms } = pair;
  const command = plannedSuite(bench, plan).serve;
  const serve = (arm: ArmName) =>
    serveApp(bench, { name: `${number}-${arm}`, tree: arms[arm].tree, command, config, signal });
  await using bare = await serve("bare");
  await using aw = await serve("aw");
  onUp(number, { bare: { url: bare.url, fault: bare.fault }, aw: { url: aw.url, fault: aw.fault } });
  await Promise.all([bare.ended, aw.ended]);
}

export interface CleanupOptions {
  readonly stopLiveApps?: boolean;
  readonly removeWorktrees?: boolean;
}

/** With no option it only looks. It never removes evidence, or a worktree whose app is live. */
export async function cleanUp(bench: Bench, { stopLiveApps, removeWorktrees }: CleanupOptions) {
  using _lock = stopLiveApps || removeWorktrees ? lockWork(bench.work) : undefined;

  const apps: { name: string; worktree: string; state: "live" | "kept" | "removed" }[] = [];
  for (const name of foldersIn(join(bench.work, "apps"))) {
    const { worktree, lock, stop } = placesOfApp(bench, name);
    using held = tryLock(lock) ?? (stopLiveApps ? await stopApp(lock, stop) : undefined);
    if (held && removeWorktrees) removePath(worktree);
    apps.push({ name, worktree, state: held ? (removeWorktrees ? "removed" : "kept") : "live" });
  }
  if (removeWorktrees) for (const board of boardNames(bench.project)) dropWorktrees(bench.project, board);
  return apps;
}

/** Asks the app's owner to end it, so that no process is signalled by a number that may be another's by now. */
async function stopApp(lock: string, stop: string): Promise<Disposable | undefined> {
  writeFileSync(stop, "");
  for (const deadline = AbortSignal.timeout(STOP_MS); !deadline.aborted; await sleep(50)) {
    const held = tryLock(lock);
    if (held) return held;
  }
  return undefined;
}
