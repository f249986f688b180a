// What aw's own processes cost while 32 tasks run and say nothing. It reads /proc, so it needs Linux.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { absolute, awPath, run } from "../harness.js";
import { repository, writePlan } from "../repository.js";

export const section = "Plans";

const TASKS = 32;
const WINDOW_MS = 10_000;

const read = (pid, file) => readFileSync(`/proc/${pid}/${file}`, "utf8");

function family(pid) {
  const children = readdirSync(`/proc/${pid}/task`).flatMap((thread) =>
    read(pid, `task/${thread}/children`).split(" "),
  );
  return [pid, ...children.filter(Boolean).flatMap(family)];
}

const isTask = (pid) => read(pid, "comm") === "sleep\n";
const sum = (pids, measure) => pids.reduce((total, pid) => total + measure(pid), 0);
const residentMib = (pid) => Number(read(pid, "status").match(/VmRSS:\s*(\d+)/)[1]) / 1024;
const cpuMs = (pid) =>
  sum(readdirSync(`/proc/${pid}/task`), (thread) => Number(read(pid, `task/${thread}/schedstat`).split(" ")[0]) / 1e6);

export default async function* () {
  if (process.platform !== "linux") return;
  const repo = repository(50);
  const tasks = Array.from({ length: TASKS }, (_, id) => ({ id, run: ["sleep", "600"] }));
  const aw = spawn(process.execPath, [awPath, "run", writePlan(repo, { concurrency: TASKS, tasks })], {
    ...repo,
    stdio: "ignore",
  });
  try {
    const sleepers = () =>
      run(["ps", "-o", "comm=", "--ppid", String(aw.pid), "-p", String(aw.pid)]).match(/^sleep$/gm) ?? [];
    while (sleepers().length < TASKS) await sleep(200);
    const own = family(aw.pid).filter((pid) => !isTask(pid));
    const [memory, before] = [sum(own, residentMib), sum(own, cpuMs)];
    await sleep(WINDOW_MS);
    const percent = ((sum(own, cpuMs) - before) / WINDOW_MS) * 100;
    yield absolute({
      name: `${TASKS} silent tasks: memory of aw's ${own.length} processes`,
      value: memory,
      unit: "MiB",
      atMost: 200,
    });
    yield absolute({ name: `${TASKS} silent tasks: CPU`, value: percent, unit: "% of a core", atMost: 2 });
  } finally {
    aw.kill("SIGINT");
    await once(aw, "exit");
  }
}
