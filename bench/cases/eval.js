// What an evaluation adds: to a task's time, to the bytes that an agent sends, and for its statistics.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { absolute, awPath, compare, environment, folder, median, run, time } from "../harness.js";
import { repository, writePlan } from "../repository.js";

export const section = "Evaluation and fleets";

const TRIALS = 40;
const CLAUDE = "../../packages/testkit/node_modules/@anthropic-ai/claude-code/bin/claude.exe";
const aw = (...args) => [process.execPath, awPath, ...args];

export default async function* () {
  for (const size of [50, 5000]) yield await overhead(size);
  yield statistics();
  yield await requestBytes();
}

/** A repository with a hidden test beside it, and a sandboxed agent that writes one file. */
function stage(size) {
  const repo = repository(size);
  const agent = `[agents.writer]\nkind = "command"\ncommand = 'echo made > "out-$AW_RUN_ID.txt"'\nsandbox = "required"\n`;
  writeFileSync(join(repo.env.AW_HOME, "config.toml"), agent);
  mkdirSync(join(repo.cwd, "../hidden"));
  writeFileSync(join(repo.cwd, "../hidden/test.txt"), "hidden\n");
  return repo;
}

/** Both sides run the agent and one command for each, one at a time. The evaluation also verifies and scores each. */
function overhead(size) {
  const check = "ls out-*.txt";
  const tasks = Array.from({ length: TRIALS }, (_, n) => ({ id: n, prompt: "Write.", agent: "writer" }));
  const evaluation = {
    ...{ concurrency: 1, repetitions: TRIALS, arms: [{ id: "writer", agent: "writer" }] },
    tasks: [{ id: "write", prompt: "Write.", hidden: "hidden", acceptance: [check] }],
  };
  async function timed(command, document, isRight) {
    const repo = stage(size);
    let output;
    const ms = await time(() => {
      output = run(aw(...command, writePlan(repo, document), "--json"), repo);
    });
    if (!isRight(JSON.parse(output))) throw new Error(`aw ${command.join(" ")} gave ${output}`);
    return ms / TRIALS;
  }
  return compare({
    name: `A trial, ${size.toLocaleString("en")} files`,
    against: "a plan's task",
    aw: () => timed(["eval", "run"], evaluation, ({ arms }) => arms[0].passed === TRIALS),
    baseline: () =>
      timed(["run"], { concurrency: 1, checks: [check], fixes_checks: true, tasks }, ({ state }) => state === "done"),
    atMost: 1.25,
    rounds: 7,
  });
}

/** The whole command on a saved report. With one trial for each task and arm, there is the most to resample. */
function statistics() {
  const [cwd, env] = [folder(), environment()];
  const trials = Array.from({ length: 10_000 }, (_, n) => ({
    ...{ evaluation: "big", task: `t${n >> 1}`, arm: n % 2 ? "a" : "b", repetition: 1, pairing: "0".repeat(64) },
    ...{
      verdict: (n >> 1) % 2 === n % 2 || n % 10 === 1 ? "pass" : "fail",
      points: 1,
      max_points: 1,
      error_code: null,
    },
    scores: Array.from({ length: 7 }, (_, k) => ({ scorer: `scorer_${k}`, verdict: "pass", detail: "All is well." })),
    ...{ run: `run-${n}`, receipt_sha256: "0".repeat(64), lineage: [`run-${n}`], models: ["m"], duration_ms: n },
    ...{ cost: { billed_usd: 0.1, estimated_usd: null, unknown_runs: 0 }, unsandboxed: false, passed_untouched: false },
    tokens: { input: 1, output: 1, cache_read: 1, cache_write: 1 },
  }));
  const report = { schema: "aw/eval-report/v1", name: "big", method: { seed: 1, threshold: 0 }, trials };
  writeFileSync(join(cwd, "big.json"), JSON.stringify(report));
  function cpuSeconds() {
    const output = run(["sh", "-ec", '"$@"; times', "sh", ...aw("eval", "compare", "big.json")], { cwd, env });
    if (!/5,000 +\| 5,000/.test(output)) throw new Error(`aw eval compare gave ${output}`);
    const children = [
      ...output
        .trimEnd()
        .split("\n")
        .at(-1)
        .matchAll(/(\d+)m([\d.]+)s/g),
    ];
    return children.reduce((sum, [, minutes, seconds]) => sum + minutes * 60 + Number(seconds), 0);
  }
  const value = median([cpuSeconds(), cpuSeconds(), cpuSeconds()]);
  return absolute({ name: "Comparing 10,000 trials, 10,000 resamples", value, unit: "s CPU", atMost: 2 });
}

/** A model that writes one file and then says that it is done. */
function replyTo(request) {
  const isLast = request.includes("tool_result");
  const [block, delta] = isLast
    ? [
        { type: "text", text: "" },
        { type: "text_delta", text: "Done." },
      ]
    : [
        { type: "tool_use", id: "toolu_1", name: "Write", input: {} },
        { type: "input_json_delta", partial_json: '{"file_path":"out.txt","content":"made"}' },
      ];
  const usage = { input_tokens: 1, output_tokens: 1 };
  const events = [
    {
      type: "message_start",
      message: { id: `msg_${request.length}`, type: "message", role: "assistant", model: "m", content: [], usage },
    },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: isLast ? "end_turn" : "tool_use" }, usage },
    { type: "message_stop" },
  ];
  return events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
}

/** The real claude, with its default profile, does one task against a scripted model: by itself, and as a trial. */
async function requestBytes() {
  let bytes = 0;
  const server = createServer(async (request, response) => {
    const body = await text(request);
    bytes += Buffer.byteLength(body);
    response.writeHead(200, { "content-type": "text/event-stream" }).end(replyTo(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  // pnpm's script leads to a file that the sandbox hides if the checkout is under /tmp. A link is followed.
  const bin = folder();
  symlinkSync(realpathSync(new URL(CLAUDE, import.meta.url)), join(bin, "claude"));
  const prompt = "Write out.txt.";

  async function sent(commandFor) {
    const repo = stage(50);
    const env = {
      ...repo.env,
      PATH: `${bin}${delimiter}${repo.env.PATH}`,
      ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.address().port}`,
      ANTHROPIC_API_KEY: "made-up-key-for-the-mock",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    };
    bytes = 0;
    await promisify(execFile)("sh", ["-ec", ...commandFor(repo)], { cwd: repo.cwd, env });
    return bytes;
  }
  const task = { id: "write", prompt, hidden: "hidden", scope: ["*.txt"], acceptance: ["test -f out.txt"] };
  const evaluation = { tasks: [task], arms: [{ id: "claude" }] };
  const row = await compare({
    name: "Request bytes for one task",
    against: "claude -p",
    aw: () => sent((repo) => [`"$@" | grep -q '1 of 1'`, "sh", ...aw("eval", "run", writePlan(repo, evaluation))]),
    baseline: () => sent(() => ['echo "$0" | claude -p --permission-mode acceptEdits; test -f out.txt', prompt]),
    ...{ unit: "bytes", rounds: 1, atMost: 1.05 },
  });
  server.close().closeAllConnections();
  return row;
}
