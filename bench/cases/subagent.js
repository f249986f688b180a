// What @aw/subagent adds to a process: time per spawn, cost per byte of output, and cost while idle.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { absolute, compare, environment, folder, run, time } from "../harness.js";

export const section = "Agents";

const library = new URL("../../packages/subagent/dist/index.js", import.meta.url).href;
const claude = fileURLToPath(new URL("../../packages/testkit/node_modules/.bin/claude", import.meta.url));
const { detectSandbox, runProcess, runSubagent } = await import(library);

export default async function* () {
  const place = { cwd: folder(), env: environment() };
  yield* overhead(place);
  yield* bigOutput(place);
  yield await idle(place);
  yield await requestBytes(place);
}

async function* overhead({ cwd, env }) {
  const argv = ["sh", "-c", `echo '{"type":"result","result":"Done."}'`];
  const log = join(cwd, "log");
  const direct = () => {
    const child = spawn(argv[0], argv.slice(1), { cwd, env });
    child.stdout.resume();
    return once(child, "close");
  };
  async function added(name, action, atMost) {
    const { aw, baseline } = await compare({ aw: () => time(action), baseline: () => time(direct), rounds: 201 });
    return absolute({ name: `${name}, over a direct spawn`, value: aw - baseline, unit: "ms", atMost });
  }
  const agent = (kind, more) => async () => {
    const request = { agent: { kind, command: argv }, prompt: "Go.", cwd, hostEnv: env, log, stateDir: cwd, ...more };
    const result = await runSubagent(request);
    if (!result.ok) throw new Error(result.error_msg);
  };
  // The scripted agent never calls it.
  const provider = { base_url: "http://127.0.0.1:1", default_model: "m", secret_backend: "none" };

  yield added("runProcess", () => runProcess({ argv, cwd, env, log, runId: "bench" }), 2);
  yield added("runSubagent, command", agent("command"), 10);
  yield added("runSubagent, scripted claude with a provider", agent("claude", { provider }), 10);
  const { level } = await detectSandbox(env);
  const sandbox = { level, writable: [cwd], readable: [], hidden: [], temp: folder() };
  if (level !== "none") yield added(`runSubagent, command under ${level}`, agent("command", { sandbox }));
}

const OUTPUT_BYTES = 200e6;

async function* bigOutput({ cwd, env }) {
  const [stream, log] = [join(cwd, "stream.jsonl"), join(cwd, "big.log")];
  const message = { id: "msg_&", usage: { input_tokens: 1 }, content: [{ type: "text", text: "word ".repeat(180) }] };
  const line = `${JSON.stringify({ type: "assistant", message })}\n`;
  // Written by another process: a child's peak memory starts at its parent's.
  const fill = `seq ${Math.ceil(OUTPUT_BYTES / line.length)} | sed "s/.*/$1/" > "$0"; echo '{"type":"result"}' >> "$0"`;
  run(["sh", "-c", fill, stream, line.trim()]);

  const request = {
    agent: { kind: "claude", command: ["sh", "-c", 'exec cat "$0"', stream] },
    ...{ prompt: "Go.", cwd, log, hostEnv: { ...env, ANTHROPIC_API_KEY: "a-made-up-key-to-mask" } },
  };
  const ours = `import { runSubagent } from "${library}";
    const start = performance.now();
    if (!(await runSubagent(${JSON.stringify(request)})).ok) process.exit(1);`;
  const plain = `import { spawn } from "node:child_process";
    import { createHash } from "node:crypto";
    import { openSync, writeSync } from "node:fs";
    const start = performance.now();
    const [file, hash] = [openSync(${JSON.stringify(log)}, "w"), createHash("sha256")];
    let rest = "";
    for await (const chunk of spawn("cat", [${JSON.stringify(stream)}]).stdout) {
      writeSync(file, chunk);
      hash.update(chunk);
      const lines = (rest + chunk).split("\\n");
      rest = lines.pop();
      for (const line of lines) JSON.parse(line);
    }`;

  const peaks = [];
  const measure = (script) => () => {
    const report = "console.log(JSON.stringify([performance.now() - start, process.resourceUsage().maxRSS]))";
    const [ms, peakKiB] = JSON.parse(
      run([process.execPath, "--input-type=module", "-e", `${script}\n${report}`], { env }),
    );
    rmSync(log);
    if (script === ours) peaks.push(peakKiB / 1024);
    return ms;
  };
  const against = "a loop that writes, hashes and parses";
  yield compare({ name: "200 MB of agent output", against, aw: measure(ours), baseline: measure(plain), atMost: 1.5 });
  yield absolute({ name: "200 MB of agent output, peak memory", value: Math.max(...peaks), unit: "MiB", atMost: 150 });
  rmSync(stream);
}

async function idle({ cwd, env }) {
  const stopper = new AbortController();
  const tasks = Array.from({ length: 32 }, (_, index) =>
    runProcess({ argv: ["sleep", "600"], cwd, env, runId: `idle-${index}`, signal: AbortSignal.any([stopper.signal]) }),
  );
  await sleep(500);
  const before = process.cpuUsage();
  const ms = await time(() => sleep(3000));
  const { user, system } = process.cpuUsage(before);
  stopper.abort();
  await Promise.all(tasks);
  return absolute({ name: "32 silent processes", value: (user + system) / ms / 10, unit: "% of a core", atMost: 2 });
}

/** The real claude sends its first request to a server that measures it and refuses it. */
async function requestBytes({ cwd, env }) {
  const sizes = [];
  const server = createServer(async (request, response) => {
    sizes.push((await buffer(request)).length);
    response.writeHead(401).end("{}");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const provider = {
    base_url: `http://127.0.0.1:${server.address().port}`,
    default_model: "m",
    secret_backend: "none",
  };
  const size = (profile) => async () => {
    sizes.length = 0;
    const agent = { kind: "claude", command: [claude], profile };
    await runSubagent({ agent, provider, prompt: "Go.", cwd, hostEnv: env, allowedCommands: ["true"] });
    return sizes[0];
  };
  const sides = { against: "full", aw: size("slim"), baseline: size("full") };
  const row = await compare({ name: "A slim request", ...sides, unit: "bytes", rounds: 1, atMost: 0.333 });
  server.close().closeAllConnections();
  return row;
}
