import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import type { RunError } from "@aw/evidence";
import type { Lock } from "@aw/journal";
import type { WorktreePool } from "@aw/worktree";
import type { Host } from "../request.ts";
import type { Site } from "../work/site.ts";
import { reserveNumber } from "./number.ts";
import { isFree, type Port, reservePort } from "./port.ts";
import { setUp, slotVariables, tearDown } from "./services.ts";

/** What goes with one pooled worktree for as long as this process uses the pool. */
interface Slot {
  readonly number: number;
  readonly lock: Lock;
  port: Port;
  services?: AsyncDisposable;
}

interface OpenSlots {
  readonly byDir: Map<string, Slot>;
  /** Resolves once the slots that a dead process left have been torn down. */
  readonly swept: Promise<unknown>;
}

const pools = new WeakMap<WorktreePool, OpenSlots>();

/** The site with its slot's number and port, and the slot set up. */
export async function openSlot(site: Site): Promise<Site | RunError> {
  const { host, conditions, worktree, signal } = site;
  const dir = worktree.slot;
  const open = pools.get(host.worktrees) ?? { byDir: new Map<string, Slot>(), swept: sweep(site) };
  pools.set(host.worktrees, open);
  await open.swept;

  let slot = open.byDir.get(dir);
  // A server that the slot's set-up started may rightly be on the port.
  if (!slot || (!slot.services && !(await isFree(slot.port.number)))) {
    slot?.port.lock.release();
    const port = await reservePort(host);
    slot = { ...(slot ?? reserveNumber(host)), port };
    open.byDir.set(dir, slot);
  }
  const place = { number: slot.number, port: slot.port.number };
  if (conditions.slot && !slot.services) {
    const services = await setUp({ dir, host, conditions }, place, signal);
    if ("code" in services) return services;
    slot.services = services;
  }
  const env = { ...conditions.env, ...slotVariables(place) };
  return { ...site, conditions: { ...conditions, env } };
}

/** Tears down the slots that the host's runs have used, and gives up their numbers and ports. */
export async function closeSlots({ worktrees }: Pick<Host, "worktrees">): Promise<void> {
  const slots = [...(pools.get(worktrees)?.byDir.values() ?? [])];
  pools.delete(worktrees);
  await Promise.all(
    slots.map(async ({ lock, port, services }) => {
      using _number = lock;
      using _port = port.lock;
      await services?.[Symbol.asyncDispose]();
    }),
  );
}

function sweep({ host, conditions, worktree }: Site): Promise<unknown> {
  const pool = dirname(worktree.slot);
  return Promise.all(readdirSync(pool).map((name) => tearDown({ dir: join(pool, name), host, conditions })));
}
