import { awPath, campaign, makeProject, note } from "@aw/testkit";
import { execa } from "execa";
import { expect, test } from "vitest";

const EIGHT = [...Array(8).keys()];

function withList() {
  const project = makeProject();
  const task = (...args) => project.aw("task", ...args, "--board", "plan");
  return {
    project,
    task,
    listed: async (verb = "list") => (await project.json("task", verb, "--board", "plan")).tasks,
  };
}

test("people add, claim and finish tasks in dependency order", async () => {
  const { project, task, listed } = withList();
  const first = (await task("add", "Design")).stdout;
  const second = (await task("add", "Build \u001b[31mit", "--depends-on", `#${first}`, "-d", "With care")).stdout;
  expect(await listed("ready")).toMatchObject([{ id: first }]);
  expect(await task("claim", second)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("blocked") });
  expect(await task("rm", first)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("depend on it") });

  expect((await task("claim", "--owner", "one")).stdout).toBe(first);
  expect((await task("claim")).exitCode).toBe(1);
  await task("update", first, "--release");
  await task("claim", first, "--owner", "two");
  expect(await task("done", first)).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("--owner two") });
  await task("done", first, "--owner", "two", "--note", "Drawn");
  await task("update", second, "--subject", "Build it", "--note", "Soon");
  expect((await task("show", second)).stdout).toMatch(
    /pending +Build it\nDepends on: 1\nDescription: With care\nNotes: \n.*Soon/,
  );
  expect(await project.status()).toMatchObject({
    state: "waiting",
    tasks: [{ phase: "completed" }, { phase: "todo" }],
  });
  await task("rm", second);
  expect((await project.aw("task", "list")).stdout).toBe("1     completed  Design");
});

test("eight processes that each add ten tasks at once get eighty ids", async () => {
  const { task, listed } = withList();
  async function addTen(worker) {
    const ids = [];
    for (let n = 0; n < 10; n++) ids.push((await task("add", `${worker}.${n}`)).stdout);
    return ids;
  }
  const ids = (await Promise.all(EIGHT.map(addTen))).flat();
  expect(new Set(ids).size).toBe(80);
  expect((await listed()).map(({ id }) => id).toSorted()).toEqual(ids.toSorted());
});

test("of eight processes that claim one task, one wins and the rest are told who", async () => {
  const { task } = withList();
  for (let round = 0; round < campaign(5, 20); round++) {
    const id = (await task("add", "Contested")).stdout;
    const claims = await Promise.all(EIGHT.map((n) => task("claim", id, "--owner", `owner-${n}`)));
    const winner = claims.findIndex(({ exitCode }) => exitCode === 0);
    const losers = claims.filter((_, n) => n !== winner);
    expect(losers).toMatchObject(Array(7).fill({ exitCode: 1, stderr: expect.stringContaining(`owner-${winner}`) }));
  }
});

test("a write that does not land exits non-zero", async () => {
  const { project, task, listed } = withList();
  await task("add", "Kept");
  const full = await execa(
    "sh",
    ["-c", 'ulimit -f 1; trap "" XFSZ; exec "$@"', "sh", process.execPath, awPath, "task", "add", "x".repeat(5000)],
    { cwd: project.dir, env: project.env, reject: false },
  );
  expect(full).toMatchObject({ exitCode: 1, stdout: "" });
  expect(await listed()).toMatchObject([{ subject: "Kept" }]);
});

test("aw run --board runs the tasks that have an agent, and a retry redoes one under a new id", async () => {
  const { project, task, listed } = withList();
  project.agent("coder", `SIGNALS=${project.signals}; ${note()}; cat > "$SIGNALS/prompt"; echo $AW_TASK_ID > file`);
  await task("add", "Write the file", "--agent", "coder", "--check", "test -s file");
  await task("add", "Read it over", "--depends-on", "1");
  expect((await project.aw("status")).stdout).toContain("aw run --board plan");
  expect(await project.json("run", "--board", "plan")).toMatchObject({
    exitCode: 3,
    tasks: [{ checked: true }, { phase: "todo" }],
  });
  expect((await task("rm", "1")).exitCode).toBe(2);

  expect((await project.aw("retry", "1", "--note", "Once more")).stdout).toContain("it is now task 3");
  expect(await listed()).toMatchObject([
    { id: "3", status: "completed" },
    { id: "4", depends_on: ["3"] },
  ]);
  expect(project.signal("prompt")).toMatch(/^Write the file.*Once more/s);
  expect(project.commits()).toEqual(["3"]);
});

test("an evva log is imported, and a task whose agent is unknown here waits with the cure", async () => {
  const { project, task, listed } = withList();
  const at = "2026-01-01T00:00:00Z";
  const put = (fields) =>
    JSON.stringify({
      op: "put",
      ts: at,
      task: { verify: "auto", worker: { agent_type: "explorer" }, created_at: at, updated_at: at, ...fields },
    });
  const lines = [
    put({ id: "1", subject: "Old", status: "completed" }),
    put({ id: "2", subject: "Lost", status: "running", depends_on: ["1"] }),
  ];
  project.write({ "session.jsonl": `\ufeff${lines.join("\r\n")}\r\n` });
  expect((await task("import", "session.jsonl")).exitCode).toBe(0);
  expect(await listed()).toMatchObject([{ subject: "Old" }, { subject: "Lost", status: "running" }]);
  expect((await task("import", "session.jsonl")).exitCode).toBe(2);

  expect(await project.aw("run", "--board", "plan")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/"explorer" cannot be used: it is not configured/),
  });
  project.agent("explorer", "touch found");
  expect((await project.json("run", "--board", "plan")).state).toBe("done");
  expect((await project.aw("verify")).exitCode).toBe(0);
});

test("a plan's board can be listed and not changed, and a list is never taken over by a plan", async () => {
  const { project, task } = withList();
  await project.run({ name: "planned", tasks: [{ id: "t", run: "true" }] });
  expect((await project.aw("task", "list", "--board", "planned")).stdout).toMatch(/completed +t/);
  expect((await project.aw("task", "add", "More", "--board", "planned")).exitCode).toBe(2);
  expect((await project.aw("task", "list", "--board", "planed")).stderr).toContain('Did you mean "planned"?');

  await task("add", "Mine");
  expect(await project.run({ tasks: [{ id: "t", run: "true" }] }, "--fresh")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("is used by"),
  });
  expect((await task("add", "Typo", "--agent", "nobody")).exitCode).toBe(2);
});

test("collection never takes a list, and rm takes one that has never run", async () => {
  const { project, task, listed } = withList();
  await task("add", "Finished");
  await task("done", "1");
  await project.aw("run", "--board", "plan");
  await project.aw("gc", "--purge");
  expect(await listed()).toHaveLength(1);

  await project.aw("task", "add", "Idle", "--board", "idle");
  expect((await project.aw("rm", "idle")).exitCode).toBe(0);
  expect((await project.aw("task", "list", "--board", "idle")).exitCode).toBe(2);
});
