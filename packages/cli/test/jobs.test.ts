import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  campaign,
  filesWith,
  hasProgram,
  isAlive,
  processesWith,
  runFile,
  scratch,
  seeded,
  until,
  writeFiles,
} from "@aw/testkit";
import { describe, expect, test } from "vitest";
import { jobProject } from "./job-stage.ts";

const outcomeOf = (job) => JSON.parse(runFile(job, "outcome.json"));

test("a job works in the current folder, needs no repository, and leaves a receipt that covers its answer", async () => {
  const project = jobProject();
  project.scripted("writer", "tee made");
  const cwd = scratch();
  const aw = (...args) => project.start(args, { cwd });
  const job = JSON.parse((await aw("subagent", "writer", "-p", "Hello", "--label", "first", "--json")).stdout);

  expect(job).toMatchObject({ ok: true, status: "done", result: "Hello", dir: `${project.home}/runs/${job.job_id}` });
  expect(readFileSync(join(cwd, "made"), "utf8")).toBe("Hello");
  expect(JSON.parse(runFile(job, "contract.json"))).toMatchObject({ board: null, job: { id: job.job_id, cwd } });
  expect((await aw("status", "first")).stdout).toMatch(/done +first +writer/);
  expect((await aw("logs", "first")).stdout).toContain("Hello");
  expect(await aw("verify", "first")).toMatchObject({ exitCode: 0 });
  writeFileSync(join(job.dir, "result.json"), runFile(job, "result.json").replace("Hello", "Forged"));
  expect(await aw("verify", job.job_id)).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("result.json") });
});

test("stdout is the answer alone, as text, and a failure goes to stderr with exit 1", async () => {
  const project = jobProject();
  project.scripted("broken", "printf 'no \\033[2Jluck'; exit 3");
  const answered = await project.aw("subagent", "echo", "-p", "a\u001b]0;title\u0007b", "--verbose");
  expect(answered).toMatchObject({
    stdout: "ab",
    stderr: expect.stringMatching(/argv sh -c.*started.*sealed as done/s),
  });
  const failed = await project.aw("subagent", "broken", "-p", "x");
  expect(failed).toMatchObject({ exitCode: 1, stdout: "", stderr: expect.stringMatching(/no luck\nSUBAGENT_FAILED/) });
});

test("bad input exits 2 with an envelope, and leaves no job", async () => {
  const project = jobProject();
  const cases = [
    [["-p", "x"], "NO_DEFAULT_PROVIDER", /aw subagent claude/],
    [["acme", "-p", "x"], "UNKNOWN_PROVIDER", /aw provider add/],
    [["echo"], "SUBAGENT_BAD_ARGS", /--prompt-file/],
    [["--agent", "ecko", "-p", "x"], "SUBAGENT_BAD_ARGS", /Did you mean "echo"/],
    [["claude", "-p", "x", "--profile", "slim-ro", "--tools", "Write"], "SUBAGENT_BAD_ARGS", /a tool that writes/],
    [["claude", "-p", "x", "--profile", "slim-ro", "--permission-mode", "acceptEdits"], "SUBAGENT_BAD_ARGS", /widen/],
    [["echo", "-p", "x", "--max-budget-usd", "1", "--background"], "SUBAGENT_BAD_ARGS", /cannot be measured/],
    [["echo", "-p", "x", "--json-schema", "{oops"], "SUBAGENT_BAD_ARGS", /not valid JSON/],
  ];
  for (const [args, error_code, cure] of cases) {
    const refusal = { exitCode: 2, ok: false, error_code, stderr: expect.stringMatching(cure) };
    expect(await project.json("subagent", ...args)).toMatchObject(refusal);
  }
  expect([project.stored("jobs"), project.stored("runs")]).toEqual([[], []]);
});

test("an answer is checked against its schema", async () => {
  const project = jobProject();
  project.write({ "schema.json": '{ "required": ["n"] }' });
  const ask = (answer) => project.subagent("echo", answer, "--json-schema", "schema.json");
  expect(await ask('{"n":1}')).toMatchObject({ ok: true, structured_output: { n: 1 } });
  expect(await ask('{"m":1}')).toMatchObject({ exitCode: 1, error_code: "SUBAGENT_FAILED" });
});

test("with --no-persist-io the caller gets the answer and the disk does not", async () => {
  const project = jobProject();
  const job = await project.subagent("echo", "private-words", "--no-persist-io");
  expect(job.result).toBe("private-words");
  expect(filesWith(project.home, "private-words")).toEqual([]);
  expect(await project.json("retry", job.job_id)).toMatchObject({ exitCode: 2 });
});

test("a job whose answer would be neither printed nor stored is refused", async () => {
  const job = await jobProject().subagent("echo", "words", "--no-persist-io", "--background");
  expect(job).toMatchObject({
    exitCode: 2,
    job_id: null,
    error: { message: expect.stringContaining("would be lost") },
  });
});

test("a prompt from stdin is read as one from a file is: with plain line ends, and up to a limit", async () => {
  const project = jobProject();
  const piping = (input) =>
    project.start(["subagent", "echo", "--prompt-file", "-", "--json"], { stdin: "pipe", input });
  expect(JSON.parse((await piping(Buffer.from("\ufeffone\r\ntwo", "utf16le"))).stdout).result).toBe("one\ntwo");
  expect(await piping("x".repeat(2 ** 23 + 1))).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("8 MiB"),
  });
});

test("a background job gets a large prompt from stdin, and can be followed and waited for", async () => {
  const project = jobProject();
  const rest = "x".repeat(300_000);
  const args = ["subagent", "slow", "--prompt-file", "-", "--background"];
  const { stdout: id } = await project.start(args, { stdin: "pipe", input: `go\n${rest}` });
  const following = project.aw("logs", "-f", id);
  expect(await project.json("wait", id, "--timeout", "50ms")).toMatchObject({ exitCode: 124, status: "running" });
  project.release("go");
  expect(await project.json("wait", id)).toMatchObject({ exitCode: 0, result: `at go\n${rest}` });
  expect((await following).stdout).toContain(`at go\n${rest}`);
});

test("a background job keeps its deadline and its cap on output", async () => {
  const project = jobProject();
  project.scripted("loud", "yes");
  const late = await project.subagent("slow", "never", "--background", "--timeout", "200ms");
  const loud = await project.subagent("loud", "", "--background");
  expect(await project.json("wait", late.job_id)).toMatchObject({ exitCode: 1, error_code: "SUBAGENT_TIMEOUT" });
  expect(await project.json("wait", loud.job_id)).toMatchObject({ error_code: "SUBAGENT_OUTPUT_TOO_LARGE" });
});

test("a held job waits for a retry, which is a new run of the same job", async () => {
  const project = jobProject();
  const first = await project.background("work");
  expect(await project.json("retry", "work")).toMatchObject({ exitCode: 2 });
  expect(await project.json("stop", "work", "--hold")).toMatchObject({ exitCode: 0, status: "held" });
  expect(processesWith(`AW_RUN_ID=${first.run}`)).toEqual([]);
  expect(await project.json("wait", "work")).toMatchObject({ exitCode: 3 });

  const starts = await Promise.all([1, 2].map(() => project.json("retry", "work", "--background", "-m", "Be brief.")));
  expect(starts.map(({ exitCode }) => exitCode).sort()).toEqual([0, 2]);
  project.release("work");
  const second = await project.json("wait", "work");
  expect(second).toMatchObject({ exitCode: 0, job_id: first.job_id, attempt: 2, result: "at work\n\nBe brief." });
  expect(JSON.parse(runFile(second, "contract.json")).retry_of).toBe(first.run);
  expect(await project.json("verify", "work")).toMatchObject({ ok: true, receipts: 2 });
});

test("Ctrl-C stops a job and seals it", async () => {
  const project = jobProject();
  const child = project.aw("subagent", "slow", "-p", "work", "--json");
  await project.traced("work 1");
  child.kill("SIGINT");
  const { exitCode, stdout } = await child;
  expect([exitCode, JSON.parse(stdout).status, outcomeOf(JSON.parse(stdout)).verdict]).toEqual([
    130,
    "stopped",
    "interrupted",
  ]);
});

test("a job whose owner was killed is sealed as interrupted by whichever command meets it", async () => {
  const project = jobProject();
  const job = await project.background("work");
  process.kill(job.pid, "SIGKILL");
  await until(() => !isAlive(job.pid));
  expect(existsSync(`${job.dir}/receipt.json`)).toBe(false);

  const [waited] = await Promise.all([project.json("wait", "work"), project.json("list"), project.aw("logs", "work")]);
  expect(waited).toMatchObject({ exitCode: 1, status: "failed", error_msg: expect.stringContaining("died") });
  expect(outcomeOf(job).verdict).toBe("interrupted");
  expect(processesWith(`AW_RUN_ID=${job.run}`)).toEqual([]);
  expect(await project.json("verify", "work")).toMatchObject({ ok: true });
});

test("hold, stop and finish racing each other leave exactly one outcome", async () => {
  const project = jobProject();
  const random = seeded(4);
  for (let round = 0; round < campaign(6, 150); round++) {
    const word = `race${round}`;
    const job = await project.background(word);
    const moves = {
      hold: () => project.json("stop", word, "--hold"),
      stop: () => project.json("stop", word),
      finish: () => sleep(120).then(() => project.release(word)),
    };
    const chosen = Object.keys(moves).filter((move) => move === "hold" || random.int(4) > 0);
    const replies = await Promise.all(chosen.map((move) => sleep(random.int(150)).then(moves[move])));

    const { status, ok } = await project.json("wait", word);
    const passed = outcomeOf(job).verdict === "passed";
    expect(status, `round ${round}: ${chosen}`).toBe(passed ? "done" : chosen.includes("stop") ? "stopped" : "held");
    for (const reply of replies.filter(Boolean)) expect(reply).toMatchObject({ exitCode: 0, ok, run: job.run });
    expect(await project.json("verify", word)).toMatchObject({ ok: true, receipts: 1 });
    expect(project.stored("runs")).toHaveLength(round + 1);
  }
}, 600_000);

test("jobs are listed by lead session, phase and label, and a shared label names none", async () => {
  const project = jobProject({ env: { CLAUDE_CODE_SESSION_ID: "lead-1" } });
  const one = await project.subagent("echo", "1", "--phase", "find", "--label", "same");
  const two = await project.subagent("echo", "2", "--lead-session-id", "lead-2", "--label", "same");
  const listed = async (...flags) => (await project.json("list", ...flags)).jobs.map(({ job_id }) => job_id);
  expect(await listed("--session", "lead-1", "--phase", "find")).toEqual([one.job_id]);
  expect(await listed()).toEqual([one.job_id, two.job_id]);
  expect(await listed("--session", "lead-2")).toEqual([two.job_id]);
  expect((await project.aw("list")).stdout).toMatch(/Session lead-1\n.*done +find \/ same/);
  expect(await project.json("status", "same")).toMatchObject({ exitCode: 2, error: { code: "AMBIGUOUS" } });
});

test("waiting for a board gives the exit code of its state", async () => {
  const project = jobProject();
  const tasks = [
    { id: "a", run: 'until [ -e "$SIGNALS/go" ]; do sleep 0.02; done' },
    { id: "g", gate: "Good?", depends_on: ["a"] },
  ];
  await project.run({ tasks }, "--detach");
  expect(await project.json("wait", "--timeout", "50ms")).toMatchObject({ exitCode: 124, state: "running" });
  project.release("go");
  expect(await project.json("wait", "plan")).toMatchObject({ exitCode: 3, state: "waiting" });
});

describe.skipIf(!hasProgram("bwrap"))("in the sandbox", () => {
  /** Runs each command in a sandboxed job, and gives those that succeeded. */
  async function succeeding(project, commands, options) {
    const script = commands.map((command, index) => `(${command}) >/dev/null 2>&1 && echo ${index}`).join("\n");
    const args = ["subagent", "shell", "-p", `${script}\ntrue`];
    const { stdout, exitCode, stderr } = await project.start(args, options);
    expect(exitCode, stderr).toBe(0);
    return stdout.split("\n").map((index) => commands[index]);
  }

  test("a job edits the checkout and reads its history, and cannot change what git would run", async () => {
    const project = jobProject();
    project.agent("shell", "sh", "auto");
    const allowed = ["echo new > README.md", "git status && git log && git diff"];
    const denied = ["touch .git/hooks/pre-commit", "echo x >> .git/config", "touch .git/commondir", "mv .git moved"];
    expect(await succeeding(project, [...allowed, ...denied, `ls ${project.home}/keys/signing.pem`])).toEqual(allowed);
    expect(project.git("status", "--porcelain")).toBe(" M README.md");
  });

  test("a job in the home folder can neither read nor replace aw's state, configuration and keys", async () => {
    const project = jobProject();
    const { AW_HOME: _, ...env } = project.env;
    const config = '[agents.shell]\nkind = "command"\ncommand = ["sh"]\n';
    const provider =
      '[providers.p]\nbase_url = "http://127.0.0.1:9"\ndefault_model = "m"\nsecret_backend = "file"\nsecret_ref = "~/k/p"';
    writeFiles(env.HOME, { ".config/aw/config.toml": config + provider, "k/p": "a-made-up-key" });
    const allowed = ["touch note", "touch .config/other"];
    const denied = [
      "cat .local/state/aw/keys/signing.pem",
      "grep shell .config/aw/config.toml",
      "grep key k/p",
      "touch .config/aw/planted",
      ...[".config", ".local", ".local/state", "k"].map((path) => `mv ${path} ${path}-moved`),
    ];
    expect(await succeeding(project, [...allowed, ...denied], { cwd: env.HOME, env })).toEqual(allowed);
    expect(readdirSync(join(env.HOME, ".config/aw"))).toEqual(["config.toml"]);
  });
});
