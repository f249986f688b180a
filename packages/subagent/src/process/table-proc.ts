import { closeSync, existsSync, openSync, readdirSync, readlinkSync, readSync } from "node:fs";
import type { Birth, LiveProcess, ProcessTable } from "./table.ts";

/** Pids are handed out in order, and this many forks cannot take them round even the smallest usual range. */
const FORKS_WITHOUT_WRAP = 8192;
/** Up to here, trying each pid is cheaper than listing /proc. */
const PIDS_WORTH_TRYING = 512;
const CATCH_UP_ROUNDS = 4;
const TICK_MS = 10;
const PF_EXITING = 0x4;
const PF_KTHREAD = 0x200000;

const buffer = Buffer.allocUnsafe(64 * 1024);

/** `undefined` if the process has gone or belongs to someone else. */
function read(path: string): string | undefined {
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    let text = "";
    for (let size = readSync(file, buffer); size > 0; size = readSync(file, buffer)) {
      text += buffer.toString("latin1", 0, size);
    }
    return text;
  } catch (error) {
    if (["ENOENT", "ESRCH", "EACCES", "EPERM"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

function readStat(pid: number) {
  const text = read(`/proc/${pid}/stat`);
  if (!text) return undefined;
  const nameEnd = text.lastIndexOf(")");
  const fields = text.slice(nameEnd + 2).split(" ");
  // Numbered as in proc(5).
  const field = (number: number) => Number(fields[number - 3]);
  return {
    name: text.slice(text.indexOf("(") + 1, nameEnd),
    // A process whose first thread has exited shows as a zombie while its other threads run on.
    ended: (fields[0] === "Z" || fields[0] === "X") && field(20) <= 1,
    isThread: field(38) === -1,
    isInFlux: (field(9) & PF_KTHREAD) === 0 && (field(26) === 0 || (field(9) & PF_EXITING) !== 0),
    parent: field(4),
    group: field(6),
    started: field(22),
    cpuMs: (field(14) + field(15) + field(16) + field(17)) * TICK_MS,
  };
}

/** Undefined while it cannot be told: the process is between programs, or is going and may have left a child. */
function carries(pid: number, text: string): boolean | undefined {
  // Twice, since an exec that emptied the first reading may be over by the time we ask.
  for (let readings = 0; readings < 2; readings++) {
    const environment = read(`/proc/${pid}/environ`);
    if (environment) return `\0${environment}`.includes(text);
    if (readStat(pid)?.isInFlux ?? true) return undefined;
  }
  return false;
}

const resident = (pid: number) => Number(read(`/proc/${pid}/status`)?.match(/^VmRSS:\s*(\d+)/m)?.[1] ?? 0) * 1024;

function describe(pids: number[]): LiveProcess[] {
  return pids.flatMap((pid) => {
    const stat = readStat(pid);
    return !stat || stat.ended || stat.isThread
      ? []
      : [{ ...stat, pid, carries: (text: string) => carries(pid, text), resident: () => resident(pid) }];
  });
}

const allPids = () => readdirSync("/proc").map(Number).filter(Boolean);
const lastPid = () => Number(read("/proc/sys/kernel/ns_last_pid"));
const forks = () => Number(read("/proc/stat")?.match(/^processes (\d+)/m)?.[1]);

function pidsBetween(first: number, last: number): number[] {
  if (last < first) return allPids().filter((pid) => pid >= first || pid <= last);
  if (last - first > PIDS_WORTH_TRYING) return allPids().filter((pid) => pid >= first && pid <= last);
  return Array.from({ length: last - first + 1 }, (_, index) => first + index).filter((pid) =>
    existsSync(`/proc/${pid}`),
  );
}

function listSince({ leader, forksBefore }: Birth): LiveProcess[] {
  let last = lastPid();
  const forked = forks() - forksBefore;
  const inOrder = last > 0 && forked > 0 && forked < FORKS_WITHOUT_WRAP;
  const found = describe(inOrder ? pidsBetween(leader.pid, last) : allPids());
  // A daemon may fork and exit under the scan, so look at what was born meanwhile.
  for (let round = 0, now = lastPid(); round < CATCH_UP_ROUNDS && now > last; round++, now = lastPid()) {
    found.push(...describe(pidsBetween(last + 1, now)));
    last = now;
  }
  return found.filter(({ started }) => started >= leader.started);
}

let thisBoot: string | undefined;
function boot(): string {
  thisBoot ??= `${read("/proc/sys/kernel/random/boot_id")?.trim()} ${readlinkSync("/proc/self/ns/pid")}`;
  return thisBoot;
}

/** The process table of Linux. */
export const procTable: ProcessTable = {
  identify: (pid) => ({ pid, started: readStat(pid)?.started ?? 0, boot: boot() }),
  isSame: (ref, live) => ref.pid === live.pid && ref.started === live.started && ref.boot === boot(),
  forks,
  list: async (birth) => (birth ? listSince(birth) : describe(allPids())),
  variable: (name, value) => `\0${name}=${value}\0`,
};
