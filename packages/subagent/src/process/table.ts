import { procTable } from "./table-proc.ts";
import { psTable } from "./table-ps.ts";

/** Names one process for good, where a pid alone is reused. It survives JSON. */
export interface ProcessRef {
  pid: number;
  /** In the system's own unit: clock ticks since boot on Linux, else milliseconds since the epoch. */
  started: number;
  /** The boot and PID namespace within which `pid` and `started` mean something. */
  boot: string;
}

/** A process that has not ended. */
export interface LiveProcess {
  pid: number;
  parent: number;
  /** Its session on Linux, else its process group. */
  group: number;
  started: number;
  name: string;
  /** Its processor time and that of the children it has reaped, and its resident bytes. Linux only. */
  cpuMs?: number;
  resident?(): number;
  /** Whether its environment holds `text`; `undefined` while it is between two programs and has none. */
  carries(text: string): boolean | undefined;
}

/** A moment before a spawn, which lets the table skip older processes. */
export interface Birth {
  leader: ProcessRef;
  forksBefore: number;
}

export interface ProcessTable {
  /** Of a child that has just been spawned and not yet reaped. */
  identify(pid: number): ProcessRef;
  isSame(ref: ProcessRef, live: LiveProcess): boolean;
  /** How many processes the system has created. */
  forks(): number;
  /** Every live process, or at least those born since `birth`. */
  list(birth?: Birth): Promise<LiveProcess[]>;
  /** What `carries` must be given to match one whole variable. */
  variable(name: string, value: string): string;
}

export const table: ProcessTable = process.platform === "linux" ? procTable : psTable;
