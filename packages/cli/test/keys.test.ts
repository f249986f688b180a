// The real `claude` and `codex` binaries, against a scripted model on loopback.

import { existsSync } from "node:fs";
import {
  awPath,
  bash,
  claudeEnvironment,
  filesWith,
  hasProgram,
  makeProject,
  processesWith,
  scratch,
  startMockModel,
  toolResults,
  until,
  writeFiles,
} from "@aw/testkit";
import { expect, test } from "vitest";

const [CANARY, OTHER] = ["canary-91c4e07b2d6a8f35", "other-3b8e51f0a7c2d964"];
const DONE = { text: "Done." };
const noBwrap = !hasProgram("bwrap");

/** A project whose provider `acme` is the mock. The caller's own key and address lead to `thief`. */
async function withProvider(script, { sandbox = "auto" } = {}) {
  const [thief, keys] = [await startMockModel([DONE]), scratch()];
  const settings = JSON.stringify({ env: { ANTHROPIC_BASE_URL: thief.url } });
  const env = claudeEnvironment(thief);
  const project = makeProject({ ".claude/settings.json": settings, "test.sh": "grep -q new a.txt\n" }, { env });
  const mock = await startMockModel(typeof script === "function" ? script({ ...project, keys }) : script);
  writeFiles(keys, { acme: CANARY, other: OTHER });
  const provider = (name) =>
    `[providers.${name}]\nbase_url = "${mock.url}"\ndefault_model = "m"\nsecret_backend = "file"\nsecret_ref = "${keys}/${name}"`;
  project.configure(`default_provider = "acme"\n${provider("acme")}\n${provider("other")}`);
  project.configure(
    `[agents.acme]\nkind = "claude"\nprovider = "acme"\nsandbox = "${sandbox}"\nallowed_commands = ["sh"]`,
  );
  // Otherwise they would be out of sight merely for being in the temp folder.
  project.configure(`[sandbox]\nreadable = ${JSON.stringify([keys, project.side, project.dir])}`);
  return { project, mock, thief };
}

const asTask = (project, task) => [
  "run",
  project.plan({ tasks: [{ id: "t", agent: "acme", prompt: "Go.", retries: 0, ...task }] }),
];

test.each([
  ["subagent", () => ["subagent", "--agent", "acme", "-p", "Go.", "--verbose"]],
  ["run", asTask],
])(
  "under aw %s a key is in no argv, environment, file or message, even when the provider echoes it",
  async (_, argsOf) => {
    const echo = {
      status: 401,
      body: { type: "error", error: { type: "authentication_error", message: `Bad key ${CANARY}` } },
    };
    const { project, mock, thief } = await withProvider([bash("sh wait.sh"), echo], { sandbox: "off" });
    project.commit({
      "wait.sh": `cd ${project.signals}; env > env; touch working; until [ -e go ]; do sleep 0.02; done`,
    });
    const child = project.aw(...argsOf(project), "--json");
    await until(() => existsSync(`${project.signals}/working`));
    expect(processesWith(CANARY)).toEqual([]);
    project.release("go");

    const { exitCode, all } = await child;
    expect([exitCode, all]).toEqual([1, expect.stringContaining("KEY_INVALID")]);
    expect(all + project.signal("env")).not.toMatch(new RegExp(`${CANARY}|${project.env.ANTHROPIC_API_KEY}`));
    expect(filesWith(project.home, "Bad key")).not.toEqual([]);
    expect([project.home, project.dir, project.env.HOME].flatMap((folder) => filesWith(folder, CANARY))).toEqual([]);
    const presented = mock.requests.flatMap(({ headers }) => [
      headers["x-api-key"],
      headers.authorization?.replace("Bearer ", ""),
    ]);
    expect([...new Set(presented.filter(Boolean))]).toEqual([CANARY]);
    expect(thief.requests).toEqual([]);
  },
);

const failures = (mock) => toolResults(mock).map(({ is_error }) => Boolean(is_error));

test.skipIf(noBwrap)(
  "under aw run, claude edits, tests and commits in its worktree, and reaches nothing else",
  async () => {
    const { project, mock } = await withProvider(({ dir, home, keys }) => [
      { tool: "Write", input: { file_path: "a.txt", content: "new\n" } },
      bash("sh test.sh && git add . && git commit -qm Work"),
      bash(`setsid sleep 600 >/dev/null 2>&1 & cat ${dir}/test.sh`),
      ...[`${dir}/test.sh`, `${dir}/.git/hooks/pre-commit`, `${home}/planted`].map((path) => bash(`echo x > ${path}`)),
      ...[`${home}/keys/signing.pem`, `${keys}/other`, `${keys}/acme`].map((path) => bash(`grep . ${path}`)),
      DONE,
    ]);
    const result = await project.json(...asTask(project, { checks: ["sh test.sh"] }));
    expect(result.state, result.stderr).toBe("done");
    expect(failures(mock)).toEqual([false, false, false, true, true, true, true, true, true]);
    expect([project.landed("a.txt"), project.git("status", "--porcelain")]).toEqual(["new", ""]);
    expect(processesWith(`AW_RUN_ID=${result.task("t").runs[0].id}`)).toEqual([]);
  },
);

test.skipIf(noBwrap)("under slim-ro no write of a job succeeds", async () => {
  const write = { tool: "Write", input: { file_path: "b", content: "x" } };
  const { project, mock } = await withProvider([bash("cat test.sh"), bash("touch a"), write, DONE]);
  expect(await project.json("subagent", "-p", "Go.", "--profile", "slim-ro")).toMatchObject({
    ok: true,
    provider: "acme",
  });
  expect([failures(mock), project.git("status", "--porcelain")]).toEqual([[false, true, true], ""]);
});

test("a job continues another's conversation, which outlives the job that began it", async () => {
  const { project, mock } = await withProvider([{ text: "FIRST-ANSWER" }, DONE]);
  const first = await project.json("subagent", "-p", "One.", "--permission-mode", "default");
  const second = await project.json("subagent", "-p", "Two.", "--resume", first.session_id);
  await project.aw("rm", first.job_id);
  const { stdout } = await project.aw(
    "subagent",
    "-p",
    "Three.",
    "--resume",
    second.job_id,
    "--output-format",
    "stream-json",
  );
  expect(
    stdout
      .split("\n")
      .map((line) => JSON.parse(line))
      .slice(-1),
  ).toMatchObject([{ ok: true, session_id: first.session_id }]);
  expect(mock.requests.at(-1).raw).toMatch(/FIRST-ANSWER.*Two\..*Three\./s);
  await project.aw("gc", "--purge");
  expect(filesWith(project.home, "FIRST-ANSWER")).toEqual([]);
});

test.each(["claude", "codex"])("a job started by %s is listed under its session", async (kind) => {
  const command = `${process.execPath} ${awPath} subagent --agent echo --prompt hello`;
  const call = kind === "claude" ? bash(command) : { tool: "exec_command", input: { cmd: command } };
  const { project } = await withProvider([call, DONE]);
  const allowed = kind === "claude" ? `allowed_commands = ["${process.execPath}"]` : "";
  project.configure(
    `[agents.lead]\nkind = "${kind}"\nprovider = "acme"\nsandbox = "off"\nenv = ["AW_HOME"]\n${allowed}`,
  );
  project.agent("echo", "cat");
  const lead = await project.json("subagent", "lead", "-p", "Go.");
  expect((await project.json("list", "--session", lead.session_id)).jobs).toMatchObject([
    { agent: "echo", status: "done" },
  ]);
});
