import { cpSync, existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { activityOf, deliveryStates, readMessages } from "@aw/runner/live";
import {
  awPath,
  campaign,
  claudeEnvironment,
  errorCodes,
  hasProgram,
  makeProject,
  note,
  runFile,
  scratch,
  startMockModel,
  startUi,
  until,
  waitFor,
  writeFiles,
} from "@aw/testkit";
import { execa } from "execa";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { coordinator, dir, fleet, historyOf, onRemote, scripted, useFleet, workers } from "./fleet-stage.ts";
import { guardTemporal, serveGit } from "./gateways.ts";

vi.setConfig({ testTimeout: 240_000 });

describe.skipIf(!hasProgram("temporal"))("on a fleet", () => {
  useFleet(3);

  const TASKS = campaign(18, 60);

  test(`${TASKS} tasks give the same tree as on one machine, every worker takes part, and the evidence holds`, async () => {
    const tasks = Array.from({ length: TASKS }, (_, n) => ({
      id: `t${n}`,
      run: `{ ${n < 12 ? "true" : `cat t${n - 12}`}; echo ${n}; } > t${n}`,
      depends_on: n < 12 ? [] : [`t${n - 12}`],
      checks: n % 10 === 0 ? [`test -s t${n}`] : [],
    }));
    const [project, alone] = [coordinator({ sync: "1s" }), makeProject()];
    project.git("config", "user.email", "coordinator@example.com");
    const [result] = await Promise.all([project.onFleet({ concurrency: 12, tasks }), alone.run({ tasks })]);
    expect(result, result.stderr).toMatchObject({ exitCode: 0, state: "done" });
    expect(project.git("rev-parse", "aw/plan^{tree}")).toBe(alone.git("rev-parse", "aw/plan^{tree}"));
    expect(project.commits().toSorted()).toEqual(tasks.map(({ id }) => id).sort());
    // A server that stalls on a busy machine can lose an attempt on its way to a worker. Nothing else may go wrong.
    expect(result.tasks.flatMap(errorCodes).filter((code) => code && code !== "WORKER_LOST")).toEqual([]);
    expect(workers.flatMap(({ events }) => events.filter(({ type, run }) => run && type === "trouble"))).toEqual([]);
    expect(new Set(result.tasks.map(({ runs }) => JSON.parse(runFile(runs.at(-1), "worker.json")).key)).size).toBe(3);

    expect(new Set(project.git("log", "--format=%ae", "main..aw/plan").split("\n")).size).toBe(1);
    const contract = JSON.parse(runFile(result.task("t0").runs.at(-1), "contract.json"));
    expect(contract.started_by.email).toBe("coordinator@example.com");
    await project.verifies();
    expect((await project.aw("diff", "t13")).stdout).toContain("+13");
    expect(await project.aw("export", "plan", "-o", join(project.side, "plan.tar.zst"))).toMatchObject({ exitCode: 0 });
    expect(await project.aw("verify", join(project.side, "plan.tar.zst"))).toMatchObject({ exitCode: 0 });
    expect(onRemote("for-each-ref", "--format=%(refname)")).toMatch(/^refs\/aw\/fleet\/\w+\/base\n$/);
  });

  test("a worker supplies the environment and the copies, and no secret reaches the remote", async () => {
    for (const { home } of workers) writeFiles(home, { "local.txt": "the worker's copy\n" });
    const project = coordinator({ env: { PASSED: "the-coordinators-value" } });
    project.write({ "local.txt": "the coordinator's copy\n" });
    const result = await project.onFleet({
      copy: ["local.txt"],
      tasks: [
        {
          id: "passed",
          run: "{ echo $PASSED; cat local.txt; } > passed; echo '{\"n\": 7}'",
          env: ["PASSED"],
          result_schema: { type: "object" },
        },
        {
          id: "fed",
          run: 'cp "$AW_INPUTS/sort_key" fed && test "$AW_INPUT_SORT_KEY" = 7',
          depends_on: ["passed"],
          inputs: { sort_key: { from: "passed", pointer: "/n" } },
        },
        { id: "token", run: "echo $DEPLOY_TOKEN", env: { DEPLOY_TOKEN: "the-plans-token" } },
        { id: "lacking", run: "true", env: { DATABASE: "postgres://me:the-plans-password@db/test" } },
        { id: "odd", prompt: "Go.", agent: "odd" },
      ],
    });
    expect(project.landed("passed")).toBe("the-workers-value\nthe worker's copy");
    expect(project.landed("fed")).toBe("7");
    expect(runFile(result.task("token").runs[0], "output.log")).toBe("[masked]\n");
    expect(result.task("lacking").error).toMatchObject({
      code: "WORKER_REFUSED",
      message: expect.stringContaining("no DATABASE"),
    });
    expect(result.task("odd").error.message).toMatch(/The agent "odd" is not configured/);
    const objects = onRemote("cat-file", "--batch-all-objects", "--batch");
    const sent = objects + objects.replace(/"payload":"([\w+/=]*)"/g, (_, payload) => atob(payload));
    expect(sent).toContain("echo $DEPLOY_TOKEN");
    expect(sent).not.toMatch(/the-plans-|the-coordinators-value|the-workers-token|not\/here/);
    await project.verifies();
  });

  test.skipIf(!hasProgram("bwrap"))("a sandboxed agent's board cannot read its worker's key", async () => {
    const project = coordinator();
    const peek = `cat ${workers.map(({ home }) => `${home}/keys/signing.pem`).join(" ")} 2>/dev/null | wc -c`;
    const result = await project.onFleet({
      tasks: [scripted("agent", `${peek} > a`, { agent: "boxed" }), { id: "command", run: `${peek} > b` }],
    });
    expect([project.landed("a"), project.landed("b")]).toEqual(["0", "0"]);
    for (const { runs } of result.tasks)
      expect(JSON.parse(runFile(runs[0], "contract.json")).sandbox).toBe("bubblewrap");
  });

  test("a result signed by an unknown key does not land, and a worker runs no unknown coordinator's task", async () => {
    const tasks = [{ id: "a", run: `${note()}; echo a > a` }];
    const [doubter, stranger] = [coordinator({ trusted: [] }), coordinator()];
    rmSync(join(stranger.home, "keys"), { recursive: true });
    const [doubted, refused] = await Promise.all([doubter.onFleet({ tasks }), stranger.onFleet({ tasks })]);
    expect([doubted.exitCode, errorCodes(doubted.task("a")), doubter.trace()]).toEqual([
      1,
      ["UNTRUSTED_RESULT"],
      ["a"],
    ]);
    expect([doubted.tip, doubter.git("for-each-ref", "refs/aw/runs")]).toEqual([doubted.base, ""]);
    await doubter.verifies();
    expect([refused.exitCode, errorCodes(refused.task("a")), stranger.trace()]).toEqual([1, ["WORKER_REFUSED"], []]);
    expect(refused.task("a").error.message).toContain("does not trust this coordinator");
  });

  test("status tells of a queue with no worker; then the real claude there is steered and asks permission, and Temporal learns nothing", async () => {
    const signals = scratch();
    const mock = await startMockModel([
      { tool: "Bash", input: { command: `sh -c 'echo x > x; until [ -e ${signals}/go ]; do sleep 0.05; done'` } },
      { tool: "Bash", input: { command: "touch allowed" } },
      { text: "ANSWER-TEXT" },
    ]);
    const env = claudeEnvironment(mock);
    const config =
      '[agents.claude]\nkind = "claude"\nsandbox = "off"\nallowed_commands = ["sh"]\npermission_mode = "default"';
    const worker = fleet.newWorker({ args: ["--queue", "models"], env, config });
    const project = coordinator({ trusted: [worker] });
    const running = project.begin({
      slot: { teardown: note("torn down") },
      tasks: [{ id: "a", prompt: "PROMPT-TEXT", verify: "auto", permissions: "ask", runs_on: "models" }],
    });
    await running.said("No worker is polling");
    await until(async () => /Fleet: No worker is polling the queue "models"/.test((await project.aw("status")).stdout));

    await worker.start();
    await until(() => mock.requests.length > 0);
    await until(async () => (await project.aw("logs", "a")).stdout.includes("→ Bash"));
    const run = await project.runOf("a");
    await until(() => activityOf(run.dir).tokens > 0);
    const { message_id } = await project.json("steer", "a", "STEER-TEXT");
    await until(() => deliveryStates(readMessages(run.dir)).get(message_id) === "delivered");
    writeFiles(signals, { go: "" });
    await until(() => existsSync(join(run.dir, "permissions.jsonl")) && runFile(run, "permissions.jsonl"));
    expect(await project.aw("permission", "allow", "a")).toMatchObject({ exitCode: 0 });
    expect(await running.ended()).toMatchObject({ exitCode: 0, fleet_notice: null });
    expect(project.files()).toContain("allowed");
    expect(mock.requests.at(-1).raw).toMatch(/PROMPT-TEXT.*STEER-TEXT/s);
    await project.verifies();
    await worker.end("SIGTERM");
    expect([worker.child.exitCode, project.trace()]).toEqual([0, ["torn down"]]);

    const history = await historyOf(run);
    expect(history).toContain(`"run":"${run.id}"`);
    const stored = ["temporal.db", "temporal.db-wal"].filter((file) => existsSync(join(dir, file)));
    const database = stored.map((file) => readFileSync(join(dir, file), "latin1")).join("");
    expect(database.includes(`"run":"${run.id}"`)).toBe(true);
    const words = new RegExp(`(PROMPT|STEER|ANSWER)-TEXT|${env.ANTHROPIC_API_KEY}`);
    expect([words.test(history), words.test(database)]).toEqual([false, false]);
  });

  test("progress, logs, a steer and a stop reach a remote agent through the usual commands and the dashboard", async () => {
    const project = coordinator();
    const say = (intent) => `echo '${intent}' > "$AW_OUTBOX/m"; mv "$AW_OUTBOX/m" "$AW_OUTBOX/${intent.length}.json"`;
    const script = `echo so-far; echo draft > draft; ${say('{"kind":"progress","content":"Half way"}')}
      until id=$(sed 's/.*"message_id":"\\([^"]*\\)".*/\\1/' "$AW_INBOX"/*.json 2>/dev/null | grep .); do sleep 0.05; done
      cp "$AW_INBOX"/*.json heard; ${say(`{"kind":"ack","state":"applied","content":"","correlation_id":"'$id'"}`)}; sleep 600`;
    const running = project.begin({ tasks: [scripted("a", script)] });
    const ui = await startUi(project);
    await until(async () => (await project.aw("status")).stdout.includes("It last said: Half way"));
    const live = await ui.api(`/runs/${(await project.runOf("a")).id}/files/output.log`);
    expect(JSON.stringify(live)).toContain("so-far");
    expect((await project.aw("logs", "a")).stdout).toContain("so-far");
    expect(await project.json("steer", "a", "USE-TABS", "--wait", "60s")).toMatchObject({
      exitCode: 0,
      state: "applied",
    });

    await project.aw("stop", "a");
    const result = await running.ended();
    expect(errorCodes(result.task("a"))).toEqual(["SUBAGENT_STOPPED"]);
    expect(runFile(result.task("a").runs[0], "patch.diff")).toMatch(/\+draft.*USE-TABS/s);
    await project.verifies();
  });

  test("a script's leaves run on the fleet", async () => {
    const project = coordinator();
    writeFiles(project.side, {
      "plan.js": `export const meta = { name: "plan", description: "Counts" };
const { n } = await agent("echo 1 > a; echo '{\\"n\\": 2}'", { schema: { type: "object" } });
return (await agent(\`cp a b; echo \${n}\`)).trim();`,
    });
    const result = await project.json(
      "run",
      join(project.side, "plan.js"),
      "--agent",
      "shell",
      ...fleet.flags(workers),
    );
    expect(result, result.stderr).toMatchObject({ exitCode: 0, result: "2" });
    expect([project.landed("b"), result.tasks.map(({ runs }) => existsSync(join(runs[0].dir, "worker.json")))]).toEqual(
      ["1", [true, true]],
    );
  });

  test.skipIf(!hasProgram("openssl"))(
    "over TLS and a git server, two workers of one machine share its locks and slots",
    async () => {
      const [guard, remote] = await Promise.all([guardTemporal(fleet.address, "right"), serveGit(fleet.remote)]);
      const place = ["--temporal", guard.address, "--remote", remote, "--namespace", "default", "--queue", "guarded"];
      const [config, env] = [`[fleet]\n${guard.tls}`, { TEMPORAL_API_KEY: "right" }];
      const worker = fleet.newWorker({ args: [...place, "--slots", "1"], config, env });
      const { child: twin } = await worker.start();
      onTestFinished(() => void twin.kill("SIGKILL"));
      await worker.start();
      const project = coordinator({ env });
      project.configure(guard.tls);
      const meet = `touch "$SIGNALS/$AW_ITEM"; ${waitFor("x")}; ${waitFor("y")}`;
      const alone = {
        run: 'mkdir "$SIGNALS/busy" && sleep 0.5 && rmdir "$SIGNALS/busy" || echo >> "$SIGNALS/clash"',
        lock: "db",
      };
      const plan = project.plan({
        slot: { setup: note("slot $AW_SLOT") },
        tasks: [{ id: "each", for_each: ["x", "y"], run: `${meet}; echo > $AW_ITEM`, checks: [alone] }],
      });
      const args = ["run", plan, ...place, "--trust", worker.key.file];
      const wrong = await project.start(args, { env: { ...project.env, TEMPORAL_API_KEY: "wrong" } });
      expect([wrong.exitCode, wrong.stderr]).toEqual([2, expect.stringContaining("Wrong key")]);

      const result = await project.json(...args);
      expect(result, result.stderr).toMatchObject({ exitCode: 0, state: "done" });
      expect([project.files(), project.signal("clash")]).toEqual([["README.md", "x", "y"], undefined]);
      expect(project.trace().slice(0, 2).sort()).toEqual(["slot 1", "slot 2"]);
      expect((await project.aw("report")).stdout).toMatch(/each\/x.*each\/y/s);
      await worker.end("SIGKILL");
    },
  );

  test("an agent's result comes back without waiting for the worker's poll for steers", async () => {
    const project = coordinator();
    const result = await project.onFleet({ tasks: [scripted("a", "sleep 1; echo > a")] });
    const [run] = result.task("a").runs;
    // That poll lasts twenty seconds.
    expect(Date.parse(run.ended_at) - Date.parse(JSON.parse(runFile(run, "outcome.json")).ended_at)).toBeLessThan(
      12_000,
    );
  });

  test.each([
    [() => ["--temporal", fleet.address], /Name a remote/],
    [() => ["--remote", fleet.remote], /--remote is for a fleet/],
    [() => ["--temporal", `http://${fleet.address}`, "--remote", fleet.remote], /HOST:PORT with no scheme/],
    [() => ["--temporal", fleet.address, "--remote", "origin"], /neither a URL nor a folder/],
    [() => ["--temporal", fleet.address, "--remote", scratch()], /cannot be read/],
    [() => [...fleet.flags([]), "--trust", "README.md"], /not an Ed25519 key/],
    [() => [...fleet.flags([]), "--namespace", "nowhere"], /The namespace "nowhere"/],
  ])("bad input is refused before anything runs: %$", async (flags, message) => {
    const project = coordinator();
    const { exitCode, error } = await project.run({ tasks: [{ id: "a", run: note() }] }, ...flags());
    expect([exitCode, error.message, project.trace()]).toEqual([2, expect.stringMatching(message), []]);
  });

  test("the examples in docs/fleet.md and the package's README work", async () => {
    const project = makeProject();
    const bin = scratch();
    symlinkSync(awPath, join(bin, "aw"));
    const options = { cwd: project.dir, env: { ...project.env, PATH: `${bin}:${project.env.PATH}` }, extendEnv: false };
    const page = readFileSync("docs/fleet.md", "utf8").replaceAll("127.0.0.1:7233", fleet.address);
    for (const [, language, body] of page.matchAll(/^```(yaml|sh)\n(.*?)^```/gms)) {
      if (language === "yaml") project.write({ [body.match(/^# (\S+)/)[1]]: body });
      for (const line of language === "sh" ? body.trim().split("\n") : []) {
        // The tests' server stands in, and the three workers must not take this remote's tasks.
        const command = line.replace(/--temporal/, "--queue trial --temporal").replace(/ &$/, "");
        if (command.startsWith("temporal ")) continue;
        if (!line.endsWith(" &")) await execa("sh", ["-c", command], options);
        else project.start(command.split(" ").slice(1));
      }
    }
    expect(project.files()).toContain("both.txt");

    const example = readFileSync("packages/temporal/README.md", "utf8").match(/```ts\n(.*?)```/s)[1];
    project.write({ "plan.yaml": "name: library\ntasks: [{ id: a, run: echo > a, runs_on: trial }]" });
    const file = join(scratch(), "example.mjs");
    symlinkSync(join(awPath, "../../node_modules"), join(file, "../node_modules"));
    writeFiles(join(file, ".."), { "example.mjs": example });
    const env = { ...options.env, TEMPORAL_ADDRESS: fleet.address, FLEET_REMOTE: join(project.dir, "../fleet.git") };
    expect((await execa(process.execPath, [file], { ...options, env })).stdout).toBe("settled");
    expect(project.files("aw/library")).toContain("a");
  });
});

test("without the package, the error says what to install", async () => {
  const [project, install] = [makeProject(), scratch()];
  cpSync(join(awPath, ".."), join(install, "dist"), { recursive: true });
  writeFiles(install, { "node_modules/.keep": "" });
  symlinkSync(
    join(awPath, "../../node_modules/fs-native-extensions"),
    join(install, "node_modules/fs-native-extensions"),
  );
  const args = [join(install, "dist/aw.js"), "worker", "--temporal", "127.0.0.1", "--remote", project.dir];
  const result = await execa(process.execPath, args, { env: project.env, extendEnv: false, reject: false });
  expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("npm install -g @aw/temporal") });
});
