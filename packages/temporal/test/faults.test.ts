import { statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { campaign, errorCodes, hasProgram, note, runFile, until, waitFor, writeFiles } from "@aw/testkit";
import { Connection } from "@temporalio/client";
import { execa } from "execa";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { scriptLead, team } from "../../cli/test/team-stage.ts";
import { coordinator, fleet, held, historyOf, onRemote, scripted, useFleet, workers } from "./fleet-stage.ts";

vi.setConfig({ testTimeout: 240_000 });

describe.skipIf(!hasProgram("temporal"))("on a fleet under strain", () => {
  useFleet(2);

  test("a killed coordinator reattaches, and an approval or a plain status meanwhile harms nothing", async () => {
    const project = coordinator();
    const tasks = [
      { id: "done", run: `${note()}; echo > done` },
      { id: "gate", gate: "Go on?" },
    ];
    const later = ["early", "late", "edited"].map((id) => held(id, { depends_on: ["done"] }));
    const { child } = project.begin({ tasks: [...tasks, ...later] });
    await Promise.all(later.map(({ id }) => project.traced(id)));
    const early = await project.runOf("early");
    child.kill("SIGKILL");
    await child;
    project.release("early");
    await until(() =>
      workers.some(({ events }) => events.some(({ run, type }) => run === early.id && type === "ended")),
    );

    expect((await project.json("approve", "gate")).fleet_notice).toMatch(/^3 tasks were left at work/);
    expect(await project.run(undefined, "--no-temporal")).toMatchObject({ exitCode: 2, error: { code: "BOARD_BUSY" } });
    project.plan({ tasks: [...tasks, later[0], later[1], { ...later[2], run: "echo new > edited" }] });
    const again = project.run();
    await until(() => project.files().includes("edited"));
    project.release("late");
    const result = await again;
    expect(result, result.stderr).toMatchObject({ exitCode: 0, state: "done" });
    expect(project.trace().sort()).toEqual(["done", "early", "edited", "late"]);
    expect(project.commits().sort()).toEqual(["done", "early", "edited", "late"]);
    expect([project.landed("late"), project.landed("edited")]).toEqual(["1", "new"]);
    expect(result.task("edited").runs.map(({ verdict }) => verdict)).toEqual(["interrupted", "passed"]);
    await project.verifies();
  });

  /** Kills the coordinator once these tasks are at work, and lets the fleet finish the first of them. */
  async function finishUnfollowed(project, child, ids) {
    await Promise.all(ids.map((id) => project.traced(id)));
    const { id } = await project.runOf(ids[0]);
    child.kill("SIGKILL");
    await child;
    project.release(ids[0]);
    await until(() => workers.some(({ events }) => events.some(({ run, type }) => run === id && type === "ended")));
  }

  test("an edit asks before it redoes what the fleet finished with no coordinator alive, and can keep that", async () => {
    const project = coordinator();
    const job = (id) => `${note()}; [ $AW_ATTEMPT = 2 ] || ${waitFor(id)}; echo $AW_ATTEMPT > ${id}`;
    const planOf = (prompt) => ({ tasks: ["done", "busy"].map((id) => scripted(id, job(id), { prompt })) });
    await finishUnfollowed(project, project.begin(planOf("Go.")).child, ["done", "busy"]);

    const paid_work = { tasks: [{ id: "done", reason: "its prompt changed" }], can_keep: true };
    const refs = onRemote("for-each-ref", "--format=%(refname)");
    expect(await project.run(planOf("Go on."))).toMatchObject({ exitCode: 3, paid_work });
    const { tasks } = await project.json("run", project.plan(planOf("Go on.")), "--keep-completed", "--dry-run");
    expect(tasks.map(({ action }) => action)).toEqual(["land", "redo"]);
    expect(onRemote("for-each-ref", "--format=%(refname)")).toBe(refs);

    expect(await project.run(undefined, "--keep-completed")).toMatchObject({ exitCode: 0, state: "done" });
    expect([project.landed("done"), project.landed("busy")]).toEqual(["1", "2"]);
    await project.verifies();
  });

  test("an edit of a script asks before it redoes what the fleet finished with no coordinator alive", async () => {
    const project = coordinator();
    function argsFor(word) {
      const job = `SIGNALS=${project.signals}; ${note("leaf")}; ${waitFor("leaf")}; echo ${word}`;
      const meta = 'export const meta = { name: "plan", description: "Asks" };';
      writeFiles(project.side, { "plan.js": `${meta}\nawait agent(${JSON.stringify(job)}, { label: "leaf" });` });
      return ["run", join(project.side, "plan.js"), "--agent", "shell", ...fleet.flags(workers)];
    }
    await finishUnfollowed(project, project.start(argsFor("old")), ["leaf"]);
    expect(await project.json(...argsFor("new"))).toMatchObject({
      exitCode: 3,
      paid_work: { tasks: [{ id: "leaf" }] },
    });
  });

  test("with no coordinator alive, stop ends what was left at work, and the next run continues from its edits", async () => {
    const project = coordinator();
    const script = `echo $AW_ATTEMPT >> attempts; ${note()}; [ $AW_ATTEMPT = 2 ] || sleep 600`;
    const { child } = project.begin({ tasks: [scripted("a", script)] });
    await project.traced("a");
    child.kill("SIGKILL");
    await child;
    expect((await project.json("stop")).task("a").runs).toMatchObject([{ verdict: "interrupted" }]);
    expect(await project.run()).toMatchObject({ exitCode: 0 });
    expect(project.landed("attempts")).toBe("1\n2");
  });

  test("a team's workers run on the fleet, and with no coordinator alive, stop and rm end theirs too", async () => {
    const project = coordinator();
    const job = `echo $$ > "$SIGNALS/pid"; ${note("worker")}; ${waitFor("end")}; echo done > made`;
    scriptLead(
      project,
      "boss",
      `if (!fs.existsSync(process.env.SIGNALS + "/pid")) await create(${JSON.stringify(job)});\nawait settle();`,
    );
    async function orphanWorker(count, tasks = [team("t")]) {
      const { child } = project.begin({ tasks });
      await until(() => project.trace().length === count);
      child.kill("SIGKILL");
      await child;
      return () => process.kill(Number(project.signal("pid")), 0);
    }
    const first = await orphanWorker(1);
    expect((await project.status()).fleet_notice).toMatch(/^1 task was left at work/);
    expect((await project.run(undefined, "--no-temporal")).error.code).toBe("BOARD_BUSY");
    expect(await project.json("stop")).toMatchObject({ exitCode: 0, fleet_notice: null });
    expect(first).toThrow("ESRCH");
    project.release("end");
    expect(await project.run()).toMatchObject({ exitCode: 0, state: "done" });
    expect(project.landed("made")).toBe("done");
    await project.verifies();

    const second = await orphanWorker(3, [team("t"), { id: "own", run: job.replace("/end", "/never") }]);
    expect(await project.aw("rm", "plan")).toMatchObject({ exitCode: 0 });
    expect(second).toThrow("ESRCH");
  });

  test("editing a team while no coordinator is alive stops the workers that it had", async () => {
    const project = coordinator();
    const job = `echo $$ > "$SIGNALS/pid"; ${note("worker")}; sleep 600`;
    scriptLead(project, "boss", `await create(team === "t" ? ${JSON.stringify(job)} : "echo > new"); await settle();`);
    const { child } = project.begin({ tasks: [team("t")] });
    await project.traced("worker");
    child.kill("SIGKILL");
    await child;
    const result = await project.run({ tasks: [team("t", { objective: "Another" })] });
    expect(result, result.stderr).toMatchObject({ exitCode: 0, state: "done", fleet_notice: null });
    expect(() => process.kill(Number(project.signal("pid")), 0)).toThrow("ESRCH");
    await project.verifies();
  });

  test("a reviewing agent works on the fleet too, and its review outlives the coordinator", async () => {
    const project = coordinator();
    const verdict = `${note("review")}; ${waitFor("verdict")}; echo '{"verdict":"approve","findings":[]}'`;
    const tasks = [{ id: "a", run: "echo a > a", env: { SCRIPT: verdict }, review: { agent: "script" } }];
    const { child } = project.begin({ tasks });
    await project.traced("review");
    child.kill("SIGKILL");
    await child;
    project.release("verdict");
    expect(await project.run()).toMatchObject({ exitCode: 0, state: "done" });
    expect([project.commits(), project.trace()]).toEqual([["a"], ["review"]]);
    await project.verifies();
  });

  // The slice is still past Temporal's limit of 4 MB for one message, in both.
  const fifths = campaign(1, 5);

  test(`a ${10 * fifths} MB log and a ${4 * fifths} MB patch arrive whole`, async () => {
    const project = coordinator({ sync: "1s" });
    const lines = `seq 10000000 ${10_000_000 + 1_200_000 * fifths - 1}`;
    const run = `head -c ${3_200_000 * fifths} /dev/urandom | base64 > big; git hash-object big > "$SIGNALS/id"; ${lines}`;
    const result = await project.onFleet({ tasks: [{ id: "a", run }] });
    const [log, patch] = ["output.log", "patch.diff"].map((name) => join(result.task("a").runs[0].dir, name));
    expect(statSync(log).size).toBe(10_800_000 * fifths);
    await execa("sh", ["-c", `${lines} | cmp - "$0"`, log]);
    expect(statSync(patch).size).toBeGreaterThan(4_200_000 * fifths);
    project.git("apply", patch);
    const id = project.signal("id").trim();
    expect([project.git("hash-object", "big"), project.git("rev-parse", "aw/plan:big")]).toEqual([id, id]);
    await project.verifies();
  });

  test("a server that is down for longer than lost_after loses no task, whether it ends meanwhile or afterwards", async () => {
    const project = coordinator({ lostAfter: "4s" });
    const tasks = [
      held("during"),
      scripted("after", `${note()}; until grep -q Finish "$AW_INBOX"/*.json; do sleep 0.1; done; echo > after`),
      { id: "next", run: `${note()}; echo > next`, depends_on: ["during"] },
    ];
    const running = project.begin({ tasks });
    await Promise.all([project.traced("during"), project.traced("after")]);
    await fleet.killServer();
    const killedAt = Date.now();
    project.release("during");
    await running.said("Temporal does not answer");
    await until(async () => /Temporal does not answer/.test((await project.status()).fleet_notice));
    expect(project.commits()).toEqual(["during"]);
    await sleep(Math.max(0, killedAt + 4000 - Date.now()));
    await fleet.startServer();
    const after = await project.runOf("after");
    await until(async () => /workflowExecutionFailed/.test(await historyOf(after)));
    await project.aw("steer", "after", "Finish.");
    const result = await running.ended();
    expect(result, result.stderr).toMatchObject({ exitCode: 0, state: "done" });
    expect(project.commits().sort()).toEqual(["after", "during", "next"]);
    expect(project.trace().sort()).toEqual(["after", "during", "next"]);
    await project.verifies();
  });

  test("an attempt that Temporal loses on its way to a worker is offered again, and runs once", async () => {
    const worker = await fleet.newWorker({ args: ["--queue", "lossy", "--slots", "1"] }).start();
    const connection = await Connection.connect({ address: fleet.address });
    onTestFinished(() => Promise.all([connection.close(), worker.end("SIGKILL")]));
    const [busy, project] = ["60s", "3s"].map((lostAfter) => coordinator({ trusted: [worker], lostAfter }));
    const occupying = busy.onFleet({ tasks: [held("hold", { runs_on: "lossy" })] });
    await busy.traced("hold");
    // The worker has no slot free, so the attempt goes to this poll, which drops it.
    const running = project.onFleet({ tasks: [{ id: "a", run: `${note()}; echo > a`, runs_on: "lossy" }] });
    const poll = { namespace: "default", taskQueue: { name: "lossy" }, identity: "nobody" };
    await connection.withDeadline(Date.now() + 70_000, () => connection.workflowService.pollActivityTaskQueue(poll));
    busy.release("hold");
    const [result] = await Promise.all([running, occupying]);
    expect([result.task("a").runs.map(({ verdict }) => verdict), project.trace()]).toEqual([["passed"], ["a"]]);
  });

  test("a frozen worker is replaced, and its late result is refused", async () => {
    const project = coordinator({ lostAfter: "4s" });
    const run = `${note("$AW_ATTEMPT")}; [ $AW_ATTEMPT != 1 ] || ${waitFor("thaw")}; echo $AW_ATTEMPT > a`;
    const running = project.begin({ tasks: [{ id: "a", run }, held("b", { depends_on: ["a"] })] });
    await project.traced("1");
    const [worker, first] = [await project.workerOf("a"), await project.runOf("a")];
    worker.child.kill("SIGSTOP");
    onTestFinished(() => void worker.child.kill("SIGCONT"));
    project.release("thaw");
    await until(() => project.trace().length > 1);
    const receipt = runFile(first, "receipt.json");
    worker.child.kill("SIGCONT");
    await until(() => worker.events.some(({ run, verdict }) => run === first.id && verdict === "too-late"));
    project.release("b");

    const result = await running.ended();
    expect(result).toMatchObject({ exitCode: 0, state: "done" });
    expect(errorCodes(result.task("a"))[0]).toBe("WORKER_LOST");
    expect(project.landed("a")).toBe(String(result.task("a").runs.length));
    expect([project.commits(), runFile(first, "receipt.json")]).toEqual([["a", "b"], receipt]);
    await project.verifies();
  });

  test("a killed worker ends its attempt, the retry has lineage, and nothing lands twice", async () => {
    const project = coordinator({ lostAfter: "4s" });
    const tasks = [{ id: "done", run: `${note()}; echo > done` }, held("a", { depends_on: ["done"] })];
    const running = project.begin({ tasks });
    await project.traced("a");
    await (await project.workerOf("a")).end("SIGKILL");
    project.release("a");
    const result = await running.ended();
    const { runs } = result.task("a");
    expect([result.exitCode, runs[0].error_code, runs.at(-1).verdict]).toEqual([0, "WORKER_LOST", "passed"]);
    expect(JSON.parse(runFile(runs[1], "contract.json")).retry_of).toBe(runs[0].id);
    expect([project.commits(), project.trace()]).toEqual([
      ["done", "a"],
      ["done", "a", "a"],
    ]);
    expect((await historyOf(runs[0])).match(/activityTaskStartedEventAttributes/g)).toHaveLength(1);
    await project.verifies();
  });
});
