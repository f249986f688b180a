import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { loadConfig } from "@aw/engine/jobs";
import { type Cycle, superviseJobs } from "@aw/engine/live";
import { homeOf } from "@aw/engine/status";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { milliseconds } from "../input/time-flag.ts";
import { eventPrinter } from "../print/events.ts";
import { printOutcome, problemOf } from "../print/outcome.ts";
import { plain, print, printJson } from "../print/terminal.ts";
import { count } from "../print/words.ts";
import { interruption } from "../process/interrupt.ts";
import { selfArgv } from "../process/self.ts";

interface SupervisorFlags extends Flags {
  readonly interval?: string;
  readonly stallAfter?: string;
  readonly probe: boolean;
  readonly interruptStalled?: boolean;
  readonly restartOrphaned?: boolean;
  readonly maxAttempts?: number;
}

export async function once(flags: SupervisorFlags): Promise<number> {
  const { runs, news, faults } = await cycler(flags)();
  if (flags.json) printOutcome({ runs, news, faults }, problemOf("UNFINISHED", faults));
  else {
    news.forEach(eventPrinter(process.stdout));
    const states = ["working", "waiting", "stalled"].map(
      (state) => `${runs.filter(({ health }) => health.state === state).length} ${state}`,
    );
    print(`${count(runs.length, "live run")}: ${states.join(", ")}`);
  }
  for (const fault of faults) console.error(plain(fault));
  return faults.length > 0 ? EXIT.failed : EXIT.done;
}

export async function run(flags: SupervisorFlags): Promise<number> {
  const [signal, cycle] = [interruption(), cycler(flags)];
  const tell = flags.json ? printJson : eventPrinter(process.stdout);
  console.error("Supervising every job. Ctrl-C ends this, and leaves them running.");
  let known: string[] = [];
  while (!signal.aborted) {
    const { news, faults, policy } = await cycle();
    for (const fault of faults.filter((fault) => !known.includes(fault))) console.error(plain(fault));
    known = faults;
    for (const item of news) tell(item);
    await sleep(policy.intervalMs, undefined, { signal }).catch((error) => signal.aborted || Promise.reject(error));
  }
  return EXIT.interrupted;
}

function cycler({ interval, stallAfter, maxAttempts, ...flags }: SupervisorFlags): () => Promise<Cycle> {
  const home = homeOf(process.env);
  const host = { home, config: loadConfig(home.configFile), env: process.env };
  const given = {
    intervalMs: interval === undefined ? undefined : milliseconds("--interval", interval),
    stallMs: stallAfter === undefined ? undefined : milliseconds("--stall-after", stallAfter),
    probe: flags.probe ? undefined : false,
    interrupt: flags.interruptStalled,
    restart: flags.restartOrphaned,
    maxAttempts,
  };
  return () => superviseJobs(host, given, restart);
}

async function restart(job: string): Promise<void> {
  const [program, ...args] = selfArgv();
  await promisify(execFile)(program, [...args, "retry", job, "--background"]);
}
