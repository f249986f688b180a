// Every MCP tool, against the protocol's own empty round trip on the same connection. The read-only tools look at
// fixtures/project.js, and a lead's work on a board of 100 tasks for each step of scale.
import { copyFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { numbers, projects } from "../fixtures/project.js";
import { awPath } from "../harness.js";
import { repository } from "../repository.js";
import { requireCovered, SCALES, sized } from "../sizes.js";

export const section = "MCP tools";

const ROUNDS = 9;

const AGENTS = Object.entries({ quick: "echo $AW_RUN_ID > $AW_RUN_ID.txt", slow: "sleep 600" })
  .map(([name, command]) => `[agents.${name}]\nkind = "command"\nsandbox = "off"\ncommand = "${command}"\n`)
  .join("");

/** By tool: its input in a stage and a round, and what must happen first. */
const READING = {
  aw_runs: [() => ({})],
  aw_status: [() => ({ board: "work" })],
  aw_receipt: [({ runs }) => ({ run: runs[7] })],
  aw_messages: [({ jobs }) => ({ run: jobs[0] })],
  aw_commands: [() => ({})],
  aw_plan_validate: [() => ({ path: "work.json" })],
};

const LEADING = {
  wf_task_create: [() => ({ subject: "One more" })],
  wf_task_list: [() => ({})],
  wf_task_get: [() => ({ task_id: "1" })],
  wf_task_update: [() => ({ task_id: "1", note: "Seen." })],
  wf_task_wait: [() => ({}), ({ call }) => call("wf_task_create", { subject: "News" })],
  wf_task_verify: [({ finished }, round) => ({ task_id: finished[round], approve: true })],
  wf_message_send: [({ working }) => ({ to: working, text: "Hurry." })],
  wf_dispatch_pause: [(_, round) => ({ paused: round % 2 === 1 })],
};

const UNTIMED = { wf_ask: "It waits for a person." };

async function connect(options, ...flags) {
  const client = new Client({ name: "bench", version: "0" });
  const args = [awPath, "mcp", ...flags];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, ...options, stderr: "ignore" }));
  async function call(name, input) {
    const { content, isError } = await client.callTool({ name, arguments: input });
    if (isError) throw new Error(`${name}: ${content[0].text}`);
    return content[0].text;
  }
  return { client, call };
}

/** A board with self-tasks, a result to judge for each round, and a worker that keeps working. */
async function ledBoard(scale) {
  const options = repository(50);
  writeFileSync(join(options.env.AW_HOME, "config.toml"), AGENTS);
  const { client, call } = await connect(options, "--board", "bench");
  const create = async (input) => (await call("wf_task_create", input)).match(/#(\w+)/)[1];
  const hire = (agent_type) => create({ subject: "Work", verify: "leader", worker: { agent_type } });
  for (const n of numbers(100 * scale)) await create({ subject: `Task ${n}` });
  const [working, finished] = [await hire("slow"), []];
  while (finished.length < ROUNDS) finished.push(await hire("quick"));
  while (!(await call("wf_task_list", { status: "verifying" })).includes(`${ROUNDS} verifying`)) await sleep(50);
  return { client, call, working, finished };
}

async function readingRoom(project) {
  const { cwd } = project.options;
  copyFileSync(join(cwd, "../work.json"), join(cwd, "work.json"));
  return { ...project, ...(await connect(project.options)), tidy: () => rmSync(join(cwd, "work.json")) };
}

async function* timeTools(table, stages, reasons) {
  try {
    for (const [name, [inputOf, prepare]] of Object.entries(table)) {
      yield await sized({ name: `\`${name}\``, against: "ping", rounds: ROUNDS }, stages, (stage) => ({
        before: () => prepare?.(stage),
        aw: (round) => stage.call(name, inputOf(stage, round)),
        floor: () => stage.client.ping(),
      }));
    }
    const offered = (await stages[0].client.listTools()).tools.map(({ name }) => name);
    requireCovered("MCP tools", offered, Object.keys(table), reasons);
  } finally {
    for (const { client, tidy } of stages) await client.close().finally(tidy);
  }
}

export default async function* () {
  yield* timeTools(READING, await Promise.all((await projects()).map(readingRoom)));
  yield* timeTools(LEADING, await Promise.all(SCALES.map(ledBoard)), UNTIMED);
}
