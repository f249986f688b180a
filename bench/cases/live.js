// Launched runs: from launch to receipt, a message to its watcher, idling, and supervision. It reads /proc.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { sendMessage } from "../../packages/runner/dist/live.js";
import { absolute, awPath, compare, compareWithNode, run, time } from "../harness.js";
import { repository } from "../repository.js";

export const section = "Live runs";

const [LIVE, FINISHED, MESSAGES, WINDOW_MS] = [50, 5000, 500, 5000];

const cpuMs = (pid) =>
  readdirSync(`/proc/${pid}/task`)
    .map((thread) => Number(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8").split(" ")[0]) / 1e6)
    .reduce((sum, ms) => sum + ms);

async function percentOfCore(pids) {
  const total = () => pids.reduce((sum, pid) => sum + cpuMs(pid), 0);
  const before = total();
  await sleep(WINDOW_MS);
  return ((total() - before) / pids.length / WINDOW_MS) * 100;
}

export default async function* () {
  if (process.platform !== "linux") return;
  const repo = repository(50);
  const prompt = join(repo.cwd, "..", "prompt.md");
  writeFileSync(prompt, "Hello.\n");
  let serial = 0;
  const launchIn = (dir, ...argv) =>
    JSON.parse(
      run([process.execPath, awPath, "launch", `run-${++serial}`, dir, prompt, "--json", "--", ...argv], repo),
    );
  const launch = (...argv) => launchIn(".", ...argv);
  async function sealed(job) {
    while (!existsSync(join(job.dir, "receipt.json"))) await sleep(1);
    return job;
  }

  const finished = await sealed(launch("true"));
  const { sandbox } = JSON.parse(readFileSync(join(finished.dir, "contract.json"), "utf8"));
  yield await compare({
    name: `\`aw launch\` to sealed, \`true\`, sandbox: ${sandbox}`,
    against: "node -e 0",
    aw: () => time(() => sealed(launch("true"))),
    baseline: () => time(() => run([process.execPath, "-e", "0"], repo)),
    atMost: 10,
    rounds: 21,
  });

  const live = [];
  try {
    while (live.length < LIVE) {
      const checkout = join(repo.cwd, "..", `checkout-${live.length}`);
      run(["git", "worktree", "add", "--quiet", "--detach", checkout], repo);
      live.push(launchIn(checkout, "sleep", "600"));
    }
    yield* messageLatency(live[0], repo);
    const idle = await percentOfCore(live.slice(1).map(({ pid }) => pid));
    yield absolute({ name: "An idle launched run: its owner's CPU", value: idle, unit: "% of a core", atMost: 0.5 });
    const resident =
      Number(readFileSync(`/proc/${live[1].pid}/smaps_rollup`, "utf8").match(/^Pss:\s*(\d+)/m)[1]) / 1024;
    yield absolute({ name: "An idle launched run: its owner's share of memory", value: resident, unit: "MiB" });

    copyFinished(finished, repo.env.AW_HOME);
    const args = ["supervisor", "once", "--json"];
    const { runs } = JSON.parse(run([process.execPath, awPath, ...args], repo));
    if (runs.length !== LIVE) throw new Error(`The supervisor saw ${runs.length} live runs.`);
    const name = `\`aw supervisor once\`, ${LIVE} live and ${FINISHED.toLocaleString("en")} finished runs`;
    yield await compareWithNode({ name, args, atMost: 8, rounds: 15, ...repo });
  } finally {
    for (const { pid } of live) process.kill(pid, "SIGTERM");
    // An owner still writes to the state folder just after its receipt.
    const owners = ["-o", "stat=", "-p", live.map(({ pid }) => pid).join()];
    while (/^[^Z]/m.test(spawnSync("ps", owners, { encoding: "utf8" }).stdout.trim())) await sleep(100);
  }
}

/** Timed from before the message is sent, so its own commit is included, until `aw message watch` has printed it. */
async function* messageLatency(job, repo) {
  const args = [awPath, "message", "watch", job.job_id, "--follow", "--json"];
  const watcher = spawn(process.execPath, args, { ...repo, stdio: ["ignore", "pipe", "inherit"] });
  const lines = createInterface(watcher.stdout);
  const roundTrip = () =>
    time(() =>
      Promise.all([once(lines, "line"), sendMessage(job.dir, { kind: "progress", content: "Working." }, "bench")]),
    );
  try {
    await roundTrip();
    const times = [];
    while (times.length < MESSAGES) {
      await sleep(10);
      times.push(await roundTrip());
    }
    const p99 = times.toSorted((a, b) => a - b)[Math.floor(MESSAGES * 0.99)];
    yield absolute({ name: `A message to a waiting watcher, p99 of ${MESSAGES}`, value: p99, unit: "ms", atMost: 20 });
    const waiting = await percentOfCore([watcher.pid]);
    yield absolute({ name: "A waiting watcher: CPU", value: waiting, unit: "% of a core", atMost: 0.5 });
  } finally {
    watcher.kill();
  }
}

/** Copies of one real finished job stand for the rest. */
function copyFinished({ job_id, dir }, home) {
  for (let copy = 0; copy < FINISHED; copy++) {
    const id = `${job_id.slice(0, -8)}${String(copy).padStart(8, "0")}`;
    cpSync(dir, join(home, "runs", id), { recursive: true });
    const journal = join(home, "jobs", id, "journal.jsonl");
    cpSync(join(home, "jobs", job_id), join(home, "jobs", id), { recursive: true });
    writeFileSync(journal, readFileSync(journal, "utf8").replaceAll(job_id, id));
  }
  run(["sync"]);
}
