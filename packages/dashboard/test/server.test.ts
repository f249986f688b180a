import { readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { makeProject, note, runFile, startUi, until, waitFor } from "@aw/testkit";
import { expect, test } from "vitest";
import { scriptStage } from "../../cli/test/script-stage.ts";
import { team, teamProject, writes } from "../../cli/test/team-stage.ts";

/** A request with exactly this path and these headers, which `fetch` would tidy. */
const statusOf = ({ origin }, path, headers = {}, method = "GET") =>
  new Promise((resolve, reject) => {
    request(origin, { path, headers, method }, (response) => resolve(response.destroy().statusCode))
      .on("error", reject)
      .end();
  });

const phaseOf = async (ui, id) => (await ui.api("/boards/plan")).tasks?.find((task) => task.id === id)?.phase;

test("the server is on loopback, and refuses a missing token, a foreign Origin or Host, and any path outside a run", async () => {
  const project = makeProject();
  const [run] = (await project.run({ tasks: [{ id: "a", run: "echo hello" }] })).task("a").runs;
  const ui = await startUi(project);
  const { hostname, port } = new URL(ui.url);
  expect(hostname).toBe("127.0.0.1");
  if (process.platform === "linux") {
    const hex = Number(port).toString(16).toUpperCase().padStart(4, "0");
    const listening = readFileSync("/proc/net/tcp", "utf8").match(new RegExp(`(\\w+):${hex} \\S+ 0A`));
    expect(listening[1]).toBe("0100007F");
  }

  const own = { authorization: `Bearer ${ui.token}` };
  for (const path of [
    "/",
    "/app.js",
    "/api/key",
    "/api/boards",
    "/api/events",
    `/api/runs/${run.id}/files/output.log`,
  ]) {
    expect(await statusOf(ui, path, own), path).toBe(200);
    expect(await statusOf(ui, `${path}?token=${ui.token}`, { origin: ui.origin }), path).toBe(200);
    expect(await statusOf(ui, path), path).toBe(401);
    expect(await statusOf(ui, `${path}?token=${"x".repeat(32)}`), path).toBe(401);
    for (const origin of ["http://example.test", "null", "http://127.0.0.1:1"])
      expect(await statusOf(ui, path, { ...own, origin }), origin).toBe(403);
    expect(await statusOf(ui, path, { ...own, host: `example.test:${port}` }), path).toBe(403);
  }
  expect(await statusOf(ui, "/api/boards/plan/acts", {}, "POST")).toBe(401);
  expect(await statusOf(ui, "/api/boards/plan/acts", own)).toBe(405);

  const outside = join(project.home, "outside.txt");
  writeFileSync(outside, "not a run's");
  symlinkSync(outside, join(run.dir, "link.log"));
  symlinkSync(project.home, join(project.home, "runs", "linked"));
  const files = [
    "..%2F..%2Foutside.txt",
    "../../outside.txt",
    encodeURIComponent(outside),
    "link.log",
    "output.log%00",
  ];
  const paths = [
    ...files.map((name) => `/api/runs/${run.id}/files/${name}`),
    ...["%2e%2e", "..%2F", "linked"].map((id) => `/api/runs/${id}/files/outside.txt`),
    ...["/api/boards/..%2Fplan", "/../aw.js", "/..%2Faw.js"],
  ];
  for (const path of paths) expect(await statusOf(ui, path, own), path).toBe(404);
  expect(await statusOf(ui, "/api/runs/%zz", own)).toBe(400);
  expect(await ui.api("/boards/plan/acts", { action: "launch" })).toMatchObject({ http: 400 });
  expect(await ui.api("/boards/plan/acts", { action: "retry", note: "x".repeat(2 ** 20) })).toMatchObject({
    http: 413,
  });
});

test("the key and unsent comments outlive the server, the key until --new-token, and a port that cannot be had is bad input", async () => {
  const project = makeProject();
  const first = await startUi(project);
  expect(await first.api("/boards")).toMatchObject({ boards: [], http: 200 });
  const taken = await project.json("ui", "--port", new URL(first.url).port);
  expect(taken).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("is in use") });
  expect((await project.json("ui", "--port", "http")).exitCode).toBe(2);
  expect(statSync(join(project.home, "ui")).mode & 0o077).toBe(0);
  const { key } = await first.api("/key");
  const comments = { 3: { path: "a", line: 1, removed: false, code: "x", text: "Why?" } };
  await first.api("/drafts", { run: "r", comments });
  first.child.kill("SIGINT");
  expect(await first.child).toMatchObject({ exitCode: 0, stdout: JSON.stringify({ url: first.url }) });
  const second = await startUi(project, "--new-token");
  expect(await second.api("/drafts")).toEqual({ r: comments, http: 200 });
  expect((await second.api("/key")).key).not.toBe(key);
});

test("with no engine alive, a rejection only queues, a retry runs here, and a verdict on an old attempt is refused", async () => {
  const project = makeProject();
  project.git("config", "user.email", "reviewer@example.com");
  project.agent("writer", `cat > /dev/null; ${note()}; echo $AW_ATTEMPT > a.txt`);
  const tasks = [
    { id: "a", prompt: "Write.", agent: "writer" },
    { id: "b", run: note(), depends_on: ["a"] },
  ];
  const [first] = (await project.run({ tasks })).task("a").runs;
  const ui = await startUi(project);
  const act = (action, more) => ui.api("/boards/plan/acts", { action, task: "a", ...more });

  expect(await act("reject", { run: first.id, note: "Again." })).toMatchObject({ http: 200 });
  expect(await ui.api("/boards/plan")).toMatchObject({
    state: "stopped",
    next_command: expect.stringMatching(/^aw run/),
  });
  expect(project.trace()).toEqual(["a"]);

  await act("retry");
  await until(async () => (await ui.api("/boards/plan")).state === "waiting");
  const second = (await project.status()).task("a").runs[1];
  expect(runFile(second, "prompt.md")).toContain("Again.");
  const stale = await act("approve", { run: first.id });
  expect(stale).toMatchObject({ http: 409, error: { message: expect.stringContaining("newer attempt") } });

  await act("approve", { run: second.id });
  expect(project.landed("a.txt")).toBe("2");
  expect(project.trace()).toEqual(["a", "a"]);

  expect((await ui.api("/boards")).boards[0].undecided).toMatchObject([{ id: "a" }]);
  expect(await act("accept", { run: first.id })).toMatchObject({ http: 409 });
  expect(await act("accept", { run: second.id })).toMatchObject({ http: 200 });
  expect((await ui.api("/boards")).boards[0].undecided).toEqual([]);
  const receipt = await ui.api(`/runs/${second.id}/receipt`);
  const revision = project.git("rev-parse", "aw/plan");
  expect(receipt).toMatchObject({ state: "verified", dispositions: [{ action: "accept", revision }] });
  writeFileSync(join(second.dir, "prompt.md"), "Something else.");
  expect(await ui.api(`/runs/${second.id}/receipt`)).toMatchObject({ state: "faulty" });
});

test("with no engine alive, retrying a script's leaf continues the script", async () => {
  const project = scriptStage();
  const leaf = JSON.stringify(`test -e "$SIGNALS/mended" && echo whole`);
  const { board } = await project.run(`return "it is " + await agent(${leaf}, { label: "leaf" });`);
  project.release("mended");
  const ui = await startUi(project);
  const [{ id }] = (await ui.api(`/boards/${board}`)).tasks;
  expect(await ui.api(`/boards/${board}/acts`, { action: "retry", task: id })).toEqual({ http: 200, notice: null });
  await until(async () => (await ui.api(`/boards/${board}`)).result === "it is whole");
});

test("steer, hold and stop reach a live engine, and ending the server leaves its own retry ready to continue", async () => {
  const project = makeProject();
  project.agent("slow", `${note()}; ${waitFor("never")}`);
  const tasks = ["a", "b"].map((id) => ({ id, prompt: "Wait.", agent: "slow", retries: 0 }));
  const engine = project.start(["run", project.plan({ tasks })]);
  const ui = await startUi(project);
  await Promise.all([project.traced("a"), project.traced("b")]);
  const [run] = (await ui.api("/boards/plan")).tasks[0].runs;
  const act = (action, task, more) => ui.api("/boards/plan/acts", { action, task, ...more });

  expect(await act("steer", "a", { run: run.id, note: "Use tabs." })).toMatchObject({ http: 200 });
  expect((await ui.api(`/runs/${run.id}`)).messages[0]).toMatchObject({ kind: "steer", content: "Use tabs." });
  await act("hold", "a");
  await act("stop", "b");
  await engine;
  expect([await phaseOf(ui, "a"), await phaseOf(ui, "b")]).toEqual(["held", "failed"]);

  await act("retry", "b");
  await until(() => project.trace().length === 3);
  ui.child.kill("SIGINT");
  expect((await ui.child).exitCode).toBe(0);
  expect((await project.status()).state).toBe("stopped");
});

test("a log's windows are small and join exactly, and a diff shows every kind of change", async () => {
  const project = makeProject({ "old name.js": "const a = 1;\n".repeat(9), "gone.txt": "-- x\n", "tool.sh": "x\n" });
  const print = `process.stdout.write("line é\\n".repeat(9000) + "€".repeat(30000) + "\\nlast")`;
  const edit = `mv "old name.js" né.js; rm gone.txt; chmod +x tool.sh; printf '\\0\\1' > a.bin; seq 500 > n.js`;
  const tasks = [
    { id: "log", run: [process.execPath, "-e", print] },
    { id: "diff", run: edit },
  ];
  const status = await project.run({ tasks });
  const ui = await startUi(project);
  const [log, diff] = tasks.map(({ id }) => status.task(id).runs[0]);

  const read = (place) => ui.api(`/runs/${log.id}/files/output.log?${place}`);
  const [back, forth] = [[await read("")], [await read("after=0")]];
  while (back[0].start > 0) back.unshift(await read(`before=${back[0].start}`));
  while (forth.at(-1).end < forth[0].size) forth.push(await read(`after=${forth.at(-1).end}`));
  for (const windows of [back, forth]) {
    expect(windows.map(({ entries }) => entries[0].text).join("") === runFile(log, "output.log")).toBe(true);
    expect(Math.max(...windows.map(({ start, end }) => end - start))).toBeLessThan(32_768);
  }

  const { files, rows, total } = await ui.api(`/runs/${diff.id}/diff`);
  expect(files.map(({ path, notes, added, removed }) => [path, notes.join(), added, removed])).toEqual([
    ["a.bin", "new,binary", 0, 0],
    ["gone.txt", "deleted", 0, 1],
    ["n.js", "new", 500, 0],
    ["né.js", "renamed from old name.js", 0, 0],
    ["tool.sh", "mode 100644 → 100755", 0, 0],
  ]);
  expect([rows.length, total]).toEqual([200, 506]);
  expect((await ui.api("/boards/plan/diff?from=400")).rows[0]).toMatchObject({ new: 397, tokens: [["397", "number"]] });
});

test("a team's lead and workers are under it, in the timeline, the history and the report, and can be accepted", async () => {
  const project = teamProject(`await create(${writes("api")}); await settle();`);
  project.git("config", "user.email", "reviewer@example.com");
  await project.run({ tasks: [team("a")] });
  const ui = await startUi(project);
  const children = async () => (await ui.api("/boards/plan")).tasks[0].children;
  const [lead, worker] = await children();
  expect([lead.id, worker.id]).toEqual(["a/lead", "a/1"]);
  expect((await ui.api("/boards")).boards.map(({ board }) => board)).toEqual(["plan"]);
  expect((await ui.api("/boards/plan/timeline")).tasks.map(({ id }) => id).sort()).toEqual(["a", "a/1", "a/lead"]);
  expect(await ui.api("/history?q=SHELL%20plan")).toMatchObject({ runs: [{ run: worker.runs[0].id }] });
  expect(await ui.api("/history?q=%25'")).toMatchObject({ runs: [] });
  expect((await project.aw("report", "--html")).stdout).toMatch(/<h3>a\/1.*<b>api<\/b>/s);
  const accept = { action: "accept", task: "a/1", run: worker.runs[0].id };
  expect(await ui.api("/boards/plan/acts", accept)).toMatchObject({ http: 200 });
  expect((await children())[1].standing).toBe("accept");
});
