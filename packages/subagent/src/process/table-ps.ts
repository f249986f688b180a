import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { LiveProcess, ProcessTable } from "./table.ts";

/** `ps` gives start times in whole seconds. */
const CLOCK_SLACK_MS = 2000;
const ROW = /^\s*(\d+)\s+(\d+)\s+(\d+)\s+(\S+)\s+(\w+\s+\w+\s+\d+\s+[\d:]+\s+\d+)\s+(.*)$/;

async function list(): Promise<LiveProcess[]> {
  const withEnvironment = process.platform === "darwin" ? "axwwE" : "axwwe";
  const columns = ["pid", "ppid", "pgid", "stat", "lstart", "command"].flatMap((name) => ["-o", `${name}=`]);
  const { stdout } = await promisify(execFile)("/bin/ps", [withEnvironment, ...columns], {
    env: { LC_ALL: "C", TZ: "UTC" },
    maxBuffer: 2 ** 28,
  });
  return stdout.split("\n").flatMap((line) => {
    const [, pid, parent, group, state, started, command = ""] = line.match(ROW) ?? [];
    if (!state || state.startsWith("Z")) return [];
    return {
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      started: Date.parse(`${started} UTC`),
      name: command.split(" ", 1).join(),
      carries: (text: string) => `${command} `.includes(text),
    };
  });
}

/** The process table of systems without /proc. */
export const psTable: ProcessTable = {
  identify: (pid) => ({ pid, started: Date.now(), boot: "epoch" }),
  isSame: (ref, live) => ref.pid === live.pid && Math.abs(ref.started - live.started) < CLOCK_SLACK_MS,
  forks: () => Number.NaN,
  list,
  variable: (name, value) => ` ${name}=${value} `,
};
