// A Temporal server on loopback, a git remote on this disk, and workers that are processes of this machine.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { startFleet } from "../../packages/testkit/src/fleet.js";
import { absolute, awPath, compare, folder, run, time } from "../harness.js";
import { chain, repository, writePlan } from "../repository.js";

export const section = "Evaluation and fleets";

const require = createRequire(new URL("../../packages/temporal/package.json", import.meta.url));
const CHAIN = 20;
const [SLOTS, WAVES, WAIT_S] = [8, 4, 10];

/** Runs a plan in a new repository, and returns the times at which its first task started and each one landed. */
async function timesOf(fleet, plan, flags) {
  const repo = repository(50);
  fleet.coordinator.install(repo.env.AW_HOME);
  const args = [awPath, "run", writePlan(repo, plan), ...flags];
  const [code] = await once(spawn(process.execPath, args, { ...repo, stdio: "ignore" }), "exit");
  if (code !== 0) throw new Error(`aw run exited with ${code}`);
  const { events } = JSON.parse(run([process.execPath, awPath, "logs", "--json"], repo));
  const at = (type) => events.filter((event) => event.type === type).map(({ at }) => Date.parse(at));
  return { start: at("dispatched")[0], landings: at("landed") };
}

async function perTask(fleet, flags) {
  const { landings } = await timesOf(fleet, { tasks: chain(CHAIN) }, flags);
  return (landings.at(-1) - landings[0]) / (CHAIN - 1);
}

/** The same workflow as a run's, with an activity that does nothing, on a worker with the SDK's defaults. */
async function emptyWorkflows({ address }) {
  const { Client, Connection } = require("@temporalio/client");
  const { DefaultLogger, NativeConnection, Runtime, Worker } = require("@temporalio/worker");
  Runtime.install({ logger: new DefaultLogger("ERROR"), shutdownSignals: [] });
  const [native, connection] = await Promise.all([
    NativeConnection.connect({ address }),
    Connection.connect({ address }),
  ]);
  const codePath = fileURLToPath(new URL("../../packages/temporal/dist/workflow-bundle.cjs", import.meta.url));
  const activities = { carryOut: async () => undefined };
  const worker = await Worker.create({
    connection: native,
    taskQueue: "empty",
    workflowBundle: { codePath },
    activities,
  });
  const [running, client] = [worker.run(), new Client({ connection })];
  const options = { taskQueue: "empty", args: [{ lostAfterMs: 30_000 }] };
  const one = () => client.workflow.execute("awRun", { ...options, workflowId: crypto.randomUUID() });
  await one();
  return {
    measure: async () =>
      (await time(async () => {
        for (let n = 0; n < CHAIN; n++) await one();
      })) / CHAIN,
    async close() {
      worker.shutdown();
      await running;
      await Promise.all([native.close(), connection.close()]);
    },
  };
}

/** Each fleet gets enough tasks to fill its slots four times, so that the first rush does not set the figure. */
async function perWaitingTask(fleet, workers) {
  const count = workers.length * SLOTS * WAVES;
  const tasks = chain(count).map(({ id, run }) => ({ id, run: `sleep ${WAIT_S}; ${run}` }));
  const { start, landings } = await timesOf(fleet, { concurrency: count, tasks }, fleet.flags(workers));
  return (landings.at(-1) - start) / count;
}

/** The SDK's name is in every file of it that a bundler would take in. */
function bundledSdkFiles() {
  const files = readdirSync(dirname(awPath)).filter((file) => /\.m?js$/.test(file));
  return files.filter((file) => readFileSync(join(dirname(awPath), file), "utf8").includes("temporal.api.")).length;
}

export default async function* () {
  const { dependencies, optionalDependencies } = JSON.parse(readFileSync(join(awPath, "../../package.json"), "utf8"));
  const installed = Object.keys({ ...dependencies, ...optionalDependencies }).filter((name) => /temporal/.test(name));
  const value = installed.length + bundledSdkFiles();
  yield absolute({ name: "Temporal in a plain install of the CLI", value, unit: "files or packages", atMost: 0 });

  const fleet = await startFleet(folder());
  const startWorker = () => fleet.newWorker({ args: ["--slots", String(SLOTS)] }).start();
  try {
    const first = await startWorker();
    const empty = await emptyWorkflows(fleet);
    yield await compare({
      name: "Time added to a task by running it on a worker",
      against: "empty workflow",
      aw: async () => (await perTask(fleet, fleet.flags([first]))) - (await perTask(fleet, [])),
      baseline: empty.measure,
      atMost: 3,
      rounds: 3,
    });
    await empty.close();

    const baseline = await perWaitingTask(fleet, [first]);
    const four = [first, ...(await Promise.all([1, 2, 3].map(startWorker)))];
    const name = `Time per task that waits ${WAIT_S} s, four workers of ${SLOTS} slots`;
    yield { name, against: "one worker", unit: "ms", aw: await perWaitingTask(fleet, four), baseline, atMost: 0.294 };
  } finally {
    await fleet.close();
  }
}
