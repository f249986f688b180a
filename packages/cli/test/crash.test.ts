import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { campaign, isAlive, makeProject, note, processesWith, seeded, until, waitFor, writeFiles } from "@aw/testkit";
import { expect, test } from "vitest";

const NO_ORPHANS_MS = 5000;

/** Twenty tasks in five layers. Each notes its start, and an overlap if its previous attempt is still alive. */
function layeredPlan() {
  const random = seeded(20);
  const tasks = Array.from({ length: 20 }, (_, n) => {
    const layer = Math.floor(n / 4);
    const depends_on = layer === 0 ? [] : [...new Set([0, 1].map(() => `t${(layer - 1) * 4 + random.int(4)}`))];
    const run = `
      for pid in $(cat "$SIGNALS/pids-$AW_TASK_ID" 2>/dev/null); do
        case "$(ps -o stat= -p "$pid")" in ""|Z*) ;; *) ${note("overlap $AW_TASK_ID")};; esac
      done
      sleep 600 & echo $$ $! > "$SIGNALS/pids-$AW_TASK_ID"
      ${note("start $AW_TASK_ID $AW_RUN_ID")}
      echo "$AW_TASK_ID" >> t${n}; sleep 0.0${random.int(9)}; cat /dev/null ${depends_on.join(" ")} >> t${n}`;
    return { id: `t${n}`, run, depends_on };
  });
  return { concurrency: 4, checks: ["touch litter; sleep 0.01"], tasks };
}

/** The tasks that have a receipt for a passed run. From then on they must never start again. */
function finishedTasks({ home }) {
  const runs = join(home, "runs");
  return (existsSync(runs) ? readdirSync(runs) : [])
    .filter((id) => existsSync(join(runs, id, "receipt.json")))
    .map((id) => JSON.parse(readFileSync(join(runs, id, "outcome.json"), "utf8")))
    .filter(({ verdict }) => verdict === "passed")
    .map(({ task }) => task);
}

async function survives(signal, rounds, seed) {
  const random = seeded(seed);
  const undisturbed = makeProject();
  const started = performance.now();
  await undisturbed.run(layeredPlan());
  const longestLife = (performance.now() - started) / 4;

  for (let kills = 0; kills < rounds; ) {
    const project = makeProject();
    const plan = project.plan(layeredPlan());
    const finishedAt = new Map();
    for (;;) {
      const child = project.start(["run", plan], { detached: true });
      if (kills < rounds) {
        // Most kills come in the thick of the work. The rest may meet the start-up and the recovery.
        const startsBefore = project.trace().length;
        if (random.next() < 0.7) await until(() => project.trace().length > startsBefore || child.exitCode !== null);
        await Promise.race([sleep(random.next() * longestLife), child]);
        if (child.exitCode === null) process.kill(random.pick([child.pid, -child.pid]), signal);
      }
      const ended = await child;
      if (ended.exitCode === 0) break;
      kills++;
      expect(ended.signal ?? ended.exitCode, ended.all).toBeOneOf(signal === "SIGKILL" ? [signal] : [130, signal]);
      for (const task of finishedTasks(project))
        if (!finishedAt.has(task)) finishedAt.set(task, project.trace().length);
      // Half of the restarts race with the dead engine's children.
      if (random.next() < 0.5) await until(() => processesWith(project.signals).length === 0, NO_ORPHANS_MS);
    }

    await until(() => [project.signals, project.env.HOME].flatMap(processesWith).length === 0, NO_ORPHANS_MS);
    const trace = project.trace();
    expect(trace.filter((line) => line.startsWith("overlap"))).toEqual([]);
    for (const [task, index] of finishedAt)
      expect(trace.slice(index).filter((line) => line.includes(` ${task} `))).toEqual([]);
    expect(project.git("rev-parse", "aw/plan^{tree}")).toBe(undisturbed.git("rev-parse", "aw/plan^{tree}"));
    expect(project.commits()).toHaveLength(20);
    const { tasks } = await project.status();
    const onRecord = tasks.flatMap(({ id, runs }) => runs.map((run) => `start ${id} ${run.id}`));
    expect(onRecord).toEqual(expect.arrayContaining(trace));
    expect(await project.json("verify")).toMatchObject({ ok: true, commits: 20 });
    project.git("fsck", "--no-dangling");
  }
}

test("SIGKILL at any moment loses nothing, repeats nothing and leaves nothing running", { timeout: 3_000_000 }, () =>
  survives("SIGKILL", campaign(10, 600), 1),
);

test("so does Ctrl-C", { timeout: 3_000_000 }, () => survives("SIGINT", campaign(3, 100), 2));

test("Ctrl-C exits 130 and says how to continue; the command then restarts clean", async () => {
  const project = makeProject();
  const plan = project.plan({ tasks: [{ id: "t", run: `echo line >> file; ${note()}; ${waitFor("go")}` }] });
  const child = project.start(["run", plan], { detached: true });
  await project.traced("t");
  process.kill(-child.pid, "SIGINT");
  expect(await child).toMatchObject({ exitCode: 130, stdout: expect.stringContaining(`aw run ${plan}`) });
  expect(processesWith(project.signals)).toEqual([]);

  project.release("go");
  expect((await project.run()).state).toBe("done");
  expect(project.landed("file")).toBe("line");
});

test.runIf(process.platform === "linux")("Ctrl-C exits 130 also when it ends a program that aw waits for", async () => {
  const project = makeProject();
  project.agent("coder", "touch file", "auto");
  const marker = join(project.signals, "trying");
  writeFiles(project.side, { bwrap: `#!/bin/sh\n: > ${marker}; exec /bin/sleep 600` });
  const plan = project.plan({ tasks: [{ id: "t", agent: "coder", prompt: "Edit.", verify: "auto" }] });
  const env = { ...project.env, PATH: `${project.side}:${project.env.PATH}` };
  const child = project.start(["run", plan], { detached: true, env });
  await until(() => existsSync(marker));
  process.kill(-child.pid, "SIGINT");
  expect(await child).toMatchObject({ exitCode: 130, stderr: expect.stringContaining("could not be tried") });
});

test.each(["SIGINT", "SIGKILL"])("after %s an agent keeps its edits, and uses no retry", async (signal) => {
  const project = makeProject();
  project.agent("coder", `cat > "$SIGNALS/prompt"; echo "edit $AW_ATTEMPT" >> file; ${note()}; ${waitFor("go")}`);
  const child = project.aw(
    "run",
    project.plan({ tasks: [{ id: "t", agent: "coder", prompt: "Edit.", retries: 0, verify: "auto" }] }),
  );
  await project.traced("t");
  child.kill(signal);
  await child;
  expect((await project.status()).state).toBe("stopped");

  project.release("go");
  expect((await project.run()).state).toBe("done");
  expect(project.landed("file")).toBe("edit 1\nedit 2");
  expect(project.signal("prompt")).toContain("interrupted");
});

test("a file from an interrupted attempt outlives the next one's crash, though git has been told to ignore it", async () => {
  const project = makeProject();
  const edits = "case $AW_ATTEMPT in 1) touch report.log;; 2) echo '*.log' > .gitignore;; esac";
  project.agent("coder", `${edits}; ${note("$AW_ATTEMPT")}; ${waitFor("go")}`);
  const plan = project.plan({ tasks: [{ id: "t", agent: "coder", prompt: "Edit.", verify: "auto" }] });
  for (const attempt of ["1", "2"]) {
    const child = project.aw("run", plan);
    await project.traced(attempt);
    child.kill("SIGKILL");
    await child;
  }
  project.release("go");
  await project.run();
  expect(project.files()).toEqual([".gitignore", "README.md", "report.log"]);
});

test.each(["SIGINT", "SIGKILL"])("%s during the checks repeats the checks and not the work", async (signal) => {
  const project = makeProject();
  const checks = [`touch litter; ${note("check")}; ${waitFor("go")}`];
  const child = project.aw("run", project.plan({ checks, tasks: [{ id: "t", run: `${note()}; touch file` }] }));
  await project.traced("check");
  child.kill(signal);
  await child;

  project.release("go");
  expect((await project.run()).state).toBe("done");
  expect(project.trace()).toEqual(["t", "check", "check"]);
  expect(project.files()).toEqual(["README.md", "file"]);
});

test("a landing that reached the ledger is finished from its record, past git's stale locks", async () => {
  const project = makeProject();
  const first = await project.run({ tasks: [{ id: "t", run: `${note()}; touch file` }] });
  const tipRef = project.git("for-each-ref", "--format=%(refname)", "refs/aw/boards");
  const dir = join(project.home, "boards", readdirSync(join(project.home, "boards"))[0], "plan");
  const dropLast = (file) => writeFileSync(file, readFileSync(file, "utf8").replace(/[^\n]*\n$/, ""));
  dropLast(join(dir, "ledger.jsonl"));
  dropLast(join(dir, "tasks", readdirSync(join(dir, "tasks"))[0]));
  for (const ref of [tipRef, "refs/heads/aw/plan"]) {
    project.git("update-ref", ref, first.base);
    project.write({ [`.git/${ref}.lock`]: "" });
  }
  expect((await project.status()).state).toBe("stopped");

  expect(await project.run()).toMatchObject({ state: "done", tip: first.tip, branch_notice: null });
  expect(project.trace()).toEqual(["t"]);
});

test("a pool that was deleted between runs is made again", async () => {
  const project = makeProject();
  const child = project.aw(
    "run",
    project.plan({ tasks: [{ id: "t", run: `${note()}; ${waitFor("go")}; touch file` }] }),
  );
  await project.traced("t");
  child.kill("SIGKILL");
  await child;
  const [repository] = readdirSync(join(project.home, "boards"));
  rmSync(join(project.home, "boards", repository, "plan/worktrees"), { recursive: true });
  project.release("go");
  expect((await project.run()).state).toBe("done");
});

test("several runs of one plan at once dispatch each task once, and all report the end", async () => {
  const project = makeProject();
  const plan = project.plan({
    tasks: Array.from({ length: 8 }, (_, id) => ({ id, run: `${note()}; ${waitFor("go")}; touch ${id}` })),
  });
  const runs = [1, 2, 3].map(() => project.aw("run", plan));
  let followers = 0;
  for (const run of runs) run.stdout.on("data", (chunk) => String(chunk).includes("already running") && followers++);
  await until(() => followers === 2);
  expect(await project.aw("run", plan, "--fresh")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("aw stop"),
  });
  project.release("go");

  for (const run of await Promise.all(runs))
    expect(run).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/landed +7/) });
  expect(project.trace().sort()).toEqual([..."01234567"]);
});

test("a follower takes over from an engine that is killed, once its task is dead", async () => {
  const project = makeProject();
  const plan = project.plan({
    tasks: [{ id: "t", run: `echo $$ > "$SIGNALS/pid-$AW_ATTEMPT"; ${note("$AW_ATTEMPT")}; ${waitFor("go")}` }],
  });
  const first = project.aw("run", plan);
  await project.traced("1");
  const second = project.aw("run", plan);
  await once(second.stdout, "data");
  first.kill("SIGKILL");
  await project.traced("2");
  expect(isAlive(project.signal("pid-1").trim())).toBe(false);
  project.release("go");
  expect((await second).exitCode).toBe(0);
});

test("the time for which aw lay dead is not counted as its attempt's", async () => {
  const project = makeProject();
  const plan = project.plan({ tasks: [{ id: "a", run: `${note()}; [ $AW_ATTEMPT = 2 ] || sleep 600` }] });
  const child = project.start(["run", plan]);
  await until(() => project.trace().length > 0);
  child.kill("SIGKILL");
  await child;
  const diedBy = new Date().toISOString();
  const [{ started_at, ended_at, dir }] = (await project.json("run", plan)).tasks[0].runs;
  expect([diedBy, ended_at, started_at].sort()).toEqual([started_at, ended_at, diedBy]);
  expect(JSON.parse(readFileSync(join(dir, "outcome.json"), "utf8")).ended_at).toBe(ended_at);
});
