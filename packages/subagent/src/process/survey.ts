import { type LiveProcess, type ProcessRef, table } from "./table.ts";

/** What a tree of processes is using. An amount is null where the system does not tell it cheaply. */
export interface ProcessUsage {
  processes: number;
  cpu_ms: number | null;
  resident_bytes: number | null;
}

/**
 * Reads the process table once, and returns the way to measure any number of trees in it. A tree is its leaders, their
 * sessions and all their descendants. Give `runId` too if some of it was started by another process.
 */
export async function surveyProcesses(): Promise<(leaders: readonly ProcessRef[], runId?: string) => ProcessUsage> {
  const all = await table.list();
  const byPid = new Map(all.map((live) => [live.pid, live]));
  const below = new Map<number, LiveProcess[]>();
  for (const live of all) {
    for (const above of new Set([live.parent, live.group])) {
      const others = below.get(above);
      if (others) others.push(live);
      else below.set(above, [live]);
    }
  }
  return (leaders, runId) => {
    const mark = runId && table.variable("AW_RUN_ID", runId);
    const members = new Set(mark ? all.filter((live) => live.carries(mark)) : []);
    for (const ref of leaders) {
      const live = byPid.get(ref.pid);
      if (live && table.isSame(ref, live)) members.add(live);
    }
    for (const { pid } of members) for (const live of below.get(pid) ?? []) members.add(live);
    const total = (measure: (live: LiveProcess) => number | undefined) => {
      const sum = [...members].reduce((sum, live) => sum + (measure(live) ?? Number.NaN), 0);
      return Number.isNaN(sum) ? null : sum;
    };
    return {
      processes: members.size,
      cpu_ms: total(({ cpuMs }) => cpuMs),
      resident_bytes: total((live) => live.resident?.()),
    };
  };
}
