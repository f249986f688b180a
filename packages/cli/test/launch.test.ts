import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { hasProgram, makeRepo, note, processesWith, runFile, scratch, until, waitFor, writeFiles } from "@aw/testkit";
import { expect, test } from "vitest";
import { isSealed, kinds, liveProject, rules } from "./live-stage.ts";

test("a launch returns while its run works, and seals a patch that gives the recorded tree", async () => {
  const project = liveProject();
  const edit =
    "cat > asked; git mv README.md MOVED.md; git -c user.name=A -c user.email=a@b commit -qm Move; printf '\\0\\1' > é.bin";
  const job = await project.launch(
    "fix 1",
    `${edit}; echo edited; ${note("edited")}; ${waitFor("go")}`,
    "--ticket",
    "T-1",
    "--tier",
    "high",
  );
  expect(job).toMatchObject({ exitCode: 0, status: "running", label: "fix 1", ticket: "T-1" });
  await project.traced("edited");
  expect(await project.json("status", "fix 1", "--capture", "1")).toMatchObject({
    status: "running",
    capture: "edited",
  });
  project.release("go");

  expect(await project.json("wait", "fix 1")).toMatchObject({ exitCode: 0, status: "done" });
  const { base, snapshot } = JSON.parse(runFile(job, "outcome.json"));
  expect(JSON.parse(runFile(job, "contract.json"))).toMatchObject({ ticket: "T-1", tier: "high", base });
  expect(snapshot.changed_files).toEqual(["MOVED.md", "README.md", "asked", "é.bin"]);
  expect(project.git("status", "--porcelain")).toBe("?? asked\n?? é.bin");
  const copy = makeRepo();
  copy.git("apply", "--index", join(job.dir, "patch.diff"));
  expect(copy.git("write-tree")).toBe(snapshot.tree);
  expect((await project.aw("verify", job.job_id)).exitCode).toBe(0);
});

test("a launch that cannot start says why, and leaves no job", async () => {
  const project = liveProject();
  const prompt = join(project.side, "prompt.md");
  await project.launch("taken", "true");
  project.write({ untracked: "" });
  for (const [args, cause] of [
    [["taken", ".", prompt, "--allow-dirty", "--", "true"], /called "taken" already/],
    [["a", ".", prompt, "--", "true"], /uncommitted changes.*--allow-dirty/],
    [["a", scratch(), prompt, "--", "true"], /not a git checkout/],
    [["a", "nowhere", prompt, "--", "true"], /not a folder/],
    [["a", ".", "nothing.md"], /does not exist/],
  ]) {
    expect(await project.aw("launch", ...args)).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(cause) });
  }
  expect((await project.json("list")).jobs).toHaveLength(1);
});

test("stopped, timed out or orphaned, a run's processes end and its edits are sealed; a retry names it", async () => {
  const project = liveProject();
  const script = (name) =>
    `touch ${name}; setsid sleep 600 & ${note(`${name} $AW_ATTEMPT`)}; [ $AW_ATTEMPT = 2 ] || sleep 600`;
  const [stopped, late, orphan] = await Promise.all([
    project.launchApart("stopped", script("stopped"), "--allow-dirty"),
    project.launchApart("late", script("late"), "--allow-dirty", "--timeout", "1s"),
    project.launchApart("orphan", script("orphan"), "--allow-dirty"),
  ]);
  await Promise.all([project.traced("stopped 1"), project.traced("orphan 1")]);
  process.kill(orphan.pid, "SIGKILL");
  expect(await project.json("stop", "stopped")).toMatchObject({ status: "stopped" });
  expect(await project.json("wait", "late")).toMatchObject({ error_code: "SUBAGENT_TIMEOUT" });
  expect(await project.json("wait", "orphan")).toMatchObject({ status: "failed" });
  for (const run of [stopped, late, orphan]) {
    expect(processesWith(`AW_RUN_ID=${run.run}`)).toEqual([]);
    expect(runFile(run, "patch.diff")).toContain(`b/${run.label}`);
  }
  expect([stopped, late, orphan].map(kinds)).toEqual([["interrupted"], ["timeout"], ["process_missing"]]);
  expect(rules(orphan)).toEqual(["finalise"]);

  const retried = await project.json("retry", "stopped");
  expect(retried).toMatchObject({ attempt: 2, retry_of: stopped.run });
  await until(() => isSealed(retried));
  expect(JSON.parse(runFile(retried, "contract.json")).retry_of).toBe(stopped.run);
});

test("a checkout takes one launched run at a time, however they race, and a retry counts", async () => {
  const project = liveProject();
  const jobs = await Promise.all(["a", "b", "c"].map((name) => project.launch(name, "sleep 600")));
  const [first, ...refused] = jobs.toSorted((a, b) => a.exitCode - b.exitCode);
  const refusal = { exitCode: 2, stderr: expect.stringMatching(/is at work in .*aw worktree create/) };
  expect([first, ...refused]).toMatchObject([{ exitCode: 0 }, refusal, refusal]);
  expect((await project.json("list")).jobs).toHaveLength(1);
  await project.aw("stop", first.job_id);
  expect(await project.launch("next", "sleep 600")).toMatchObject({ exitCode: 0 });
  expect(await project.aw("retry", first.job_id)).toMatchObject(refusal);
});

test("work whose patch cannot be taken has failed", async () => {
  const project = liveProject();
  await project.launch(
    "nested",
    "git init -q inner; cd inner; git -c user.name=A -c user.email=a@b commit -qm A --allow-empty",
  );
  expect(await project.json("wait", "nested")).toMatchObject({
    exitCode: 1,
    error_msg: expect.stringContaining("inner"),
  });
});

test.each([
  ["failed", "exit 3", () => undefined],
  ["stopped", "sleep 600", (project) => project.aw("stop", "nested")],
  ["failed", "exec sleep 600", (_, job) => process.kill(job.pid, "SIGKILL")],
])("a run that has %s after `%s` also says that its patch could not be taken", async (status, last, end) => {
  const project = liveProject();
  const job = await project.launch("nested", `git init -q inner; touch inner/file; ${note("made")}; ${last}`);
  await project.traced("made");
  await end(project, job);
  expect(await project.json("wait", "nested")).toMatchObject({ status });
  expect((await project.aw("status", "nested")).stdout).toContain("could not be saved");
  expect(JSON.parse(runFile(job, "outcome.json")).error.message).toContain("could not be saved");
});

test("a worktree is removed only if no run is in it and nothing would be lost", async () => {
  const project = liveProject();
  const { path, branch } = await project.json("worktree", "create", "T-7");
  expect((await project.json("worktree", "list")).worktrees).toMatchObject([{ path, branch: "impl/t-7" }]);
  const refusal = async (...args) => {
    const { exitCode, stderr } = await project.aw("worktree", ...args);
    return exitCode === 2 && stderr;
  };
  expect(await refusal("create", "T-7")).toMatch(/exists/);

  const sandbox = hasProgram("bwrap") ? "required" : "off";
  const script = "echo new > file; until [ -e go ]; do sleep 0.02; done";
  await project.aw(
    "launch",
    "t7",
    path,
    join(project.side, "prompt.md"),
    "--sandbox",
    sandbox,
    "--",
    "sh",
    "-c",
    script,
  );
  const inUse = await refusal("remove", "T-7", "--force");
  writeFiles(path, { go: "" });
  expect(inUse).toMatch(/at work/);
  expect((await project.aw("wait", "t7")).exitCode).toBe(0);
  expect(await refusal("remove", "T-7")).toMatch(/uncommitted/);
  project.git("-C", path, "add", "--all");
  project.git("-C", path, "commit", "-qm", "Work");
  expect(await refusal("remove", "T-7", "--delete-branch")).toMatch(/no other branch/);

  project.git("merge", "-q", branch);
  expect((await project.aw("worktree", "remove", "T-7", "--delete-branch")).exitCode).toBe(0);
  expect([existsSync(path), project.git("branch", "--list", branch)]).toEqual([false, ""]);
  expect(readFileSync(join(project.dir, "file"), "utf8")).toBe("new\n");
});

test("a worktree's ignored files go only with --force", async () => {
  const project = liveProject();
  const { path } = await project.json("worktree", "create", "T-8");
  writeFiles(project.dir, { ".git/info/exclude": ".env\nbuild\n" });
  writeFiles(path, { "deep/.env": "precious", "build/out": "" });
  expect(await project.aw("worktree", "remove", "T-8")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/ignores: build\/, deep\/.*--force/),
  });
  expect((await project.aw("worktree", "remove", "T-8", "--force")).exitCode).toBe(0);
  expect(existsSync(path)).toBe(false);
});

test("a run whose permissions are damaged can still be listed", async () => {
  const project = liveProject();
  const job = await project.launch("damaged", "sleep 600");
  await project.opened(job);
  writeFiles(job.dir, { "permissions.jsonl": "not JSON\n" });
  expect((await project.json("list")).jobs).toMatchObject([{ status: "running" }]);
  writeFiles(job.dir, { "permissions.jsonl": "" });
  expect(await project.json("stop", "damaged")).toMatchObject({ status: "stopped" });
});
