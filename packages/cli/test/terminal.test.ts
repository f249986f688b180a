import { existsSync } from "node:fs";
import { join } from "node:path";
import { deliveryStates } from "@aw/runner/live";
import { awPath, filesWith, hasProgram, note, processesWith, runFile, scratch, until, waitFor } from "@aw/testkit";
import { Tmux } from "@aw/tmux";
import { describe, expect, onTestFinished, test } from "vitest";
import { AW, claudeProject, isSealed, journal, kinds, liveProject } from "./live-stage.ts";

const NAME = "a b.c:d #{host};";
const PARROT = 'echo "asked: $0"; while read -r line; do echo "got <$line>"; echo "$line" >> heard; done';

/** A person's terminal, played by a second private server, in which `aw` runs with `args`. */
function typeAw(project, ...args) {
  const tmux = new Tmux({ socket: join(scratch(), "person"), config: "/dev/null", env: project.env });
  onTestFinished(() => tmux.kill());
  return tmux.session("person").start({ argv: [process.execPath, awPath, ...args], cwd: project.dir });
}

const shows = (pane, text) => until(async () => (await pane.capture()).includes(text));

describe.skipIf(!hasProgram("tmux"))("with real tmux", () => {
  test.each(hasProgram("bwrap") ? ["off", "required"] : ["off"])(
    "with the sandbox %s, a person attaches and types, and killing the server seals the run with the truth",
    async (sandbox) => {
      const project = liveProject();
      const job = await project.launch(
        NAME,
        `trap '' HUP; sleep 600 & ${PARROT}; sleep 600`,
        "--interactive",
        "--sandbox",
        sandbox,
      );
      const person = await typeAw(project, "attach", NAME);
      await shows(person, "asked: Do the work.");
      await person.type(NAME);
      await person.press("Enter");
      await shows(person, `got <${NAME}>`);
      expect((await project.json("status", NAME, "--capture", "1")).capture).toBe(`got <${NAME}>`);
      await until(() => journal(job, "terminal").length > 0 && runFile(job, "output.log").includes("got <"));

      await project.tmux("kill-server");
      await until(() => isSealed(job));
      expect(await project.json("status", NAME)).toMatchObject({
        status: "failed",
        exit_code: null,
        error_msg: expect.stringContaining("tmux server was killed"),
      });
      expect(kinds(job)).toEqual(["terminal_unavailable"]);
      expect(runFile(job, "patch.diff")).toContain(`+${NAME}`);
      expect(processesWith(`AW_RUN_ID=${job.run}`)).toEqual([]);
      expect((await project.aw("verify", job.job_id)).exitCode).toBe(0);
    },
  );

  test("an interactive run ends by its exit code, by saying that it is done, by a stop or with its owner", async () => {
    const project = liveProject();
    const launch = (name, script) => project.launchApart(name, script, "--interactive");
    const jobs = await Promise.all([
      launch("exits", "[ -t 0 ] && echo last words && exit 7"),
      launch("says", `${AW} message done "All set."; sleep 600`),
      launch("stopped", `trap '${note("turn")}' INT; ${note("ready")}; while :; do sleep 1; done`),
      launch("orphan", `${note("orphan")}; sleep 600`),
    ]);
    await Promise.all([project.traced("ready"), project.traced("orphan")]);
    process.kill(jobs[3].pid, "SIGKILL");
    await project.aw("stop", "stopped", "--turn");
    await project.traced("turn");
    expect(await project.json("stop", "stopped")).toMatchObject({ status: "stopped" });
    expect(await project.json("wait", "exits")).toMatchObject({ exit_code: 7, detail: "last words" });
    expect(await project.json("wait", "says")).toMatchObject({ status: "done", result: "All set." });
    expect(await project.json("wait", "orphan")).toMatchObject({ error_msg: expect.stringContaining("died") });
    expect(jobs.flatMap(({ run }) => processesWith(`AW_RUN_ID=${run}`))).toEqual([]);
    expect((await project.tmux("list-sessions")).stdout).toBe("");
  });

  test.skipIf(!hasProgram("bwrap"))("in the sandbox, only the program gets an interrupt", async () => {
    const project = liveProject();
    const script = "trap 'echo >> turns' INT; touch ready; until [ -e go ]; do sleep 0.05; done; echo survived";
    const job = await project.launch("traps", script, "--interactive", "--sandbox", "required");
    await until(() => existsSync(join(project.dir, "ready")));
    await project.aw("stop", "traps", "--turn");
    await until(() => existsSync(join(project.dir, "turns")) || isSealed(job));
    project.write({ go: "" });
    expect(await project.json("wait", "traps")).toMatchObject({
      status: "done",
      result: expect.stringContaining("survived"),
    });
  });

  test("messages to a pane's program are stored apart, never typed, and pending until acknowledged", async () => {
    const project = liveProject();
    const job = await project.launch("pane", PARROT, "--interactive");
    const sent = [await project.json("steer", "pane", "FIRST"), await project.json("steer", "pane", "SECOND")];
    const states = () => [...deliveryStates(journal(job, "messages")).values()].join();
    await until(() => states() === "delivered,delivered");
    await project.aw("message", "ack", sent[1].message_id, "--run", "pane");
    expect(await project.json("status", "pane", "--capture", "9")).toMatchObject({
      live: { pending_steers: 1 },
      capture: expect.not.stringMatching(/FIRST|SECOND/),
    });
    await project.aw("stop", "pane");
    expect(states()).toBe("failed,applied");
  });

  test("a question on the screen is a wait and not a stall, and keys on the screen stay out of the evidence", async () => {
    const project = liveProject();
    project.configure(
      '[agents.asker]\nkind = "command"\ncommand = ["true"]\nenv = { API_TOKEN = "made-up-token-1234" }',
    );
    const job = await project.launch(
      "asks",
      'echo "key $API_TOKEN"; printf "Overwrite? [y/N] "; read -r answer',
      "--interactive",
      "--agent",
      "asker",
    );
    await until(() => journal(job, "terminal").length > 0);
    await until(
      async () => (await project.json("supervisor", "once", "--stall-after", "0.3")).runs[0].health.state === "waiting",
    );
    expect(kinds(job)).toContain("permission_wait");
    await project.aw("stop", "asks");
    expect(journal(job, "terminal").at(-1).text).toBe("key [masked]\nOverwrite? [y/N]");
    expect(runFile(job, "output.log")).not.toContain("made-up-token");
  });

  test("the real claude lives in its pane", async () => {
    const project = await claudeProject([{ text: "HELLO-FROM-THE-MODEL" }]);
    const hooks = { SessionStart: [{ hooks: [{ type: "command", command: "touch hooked" }] }] };
    project.write({ ".claude/settings.json": JSON.stringify({ hooks }) });
    const job = await project.launch("claude", null, "--interactive", "--allow-dirty");
    const person = await typeAw(project, "attach", "claude");
    const question = "use this API key?";
    await shows(person, question);
    // It ignores keys that come just as a dialog opens.
    await until(async () => {
      const screen = await person.capture();
      if (!screen.includes(question)) return true;
      await person.press(/❯ Yes/.test(screen) ? "Enter" : "Up");
      await Promise.allSettled([until(async () => (await person.capture()) !== screen, 3000)]);
    });
    await shows(person, "HELLO-FROM-THE-MODEL");
    expect(project.mock.requests.some(({ raw }) => /Do the work.*aw message done/.test(raw))).toBe(true);
    expect(existsSync(join(project.dir, "hooked"))).toBe(false);
    expect(await project.json("stop", "claude")).toMatchObject({ status: "stopped" });
    expect(filesWith(job.dir, project.env.ANTHROPIC_API_KEY.slice(-20))).toEqual([]);
  });

  test.each(["claude", "codex"])("%s has not finished just because it exits", async (agent) => {
    const project = liveProject();
    await project.launch("left", "exit 0", "--interactive", "--agent", agent);
    expect(await project.json("wait", "left")).toMatchObject({
      status: "failed",
      error_msg: expect.stringContaining("aw message done"),
    });
  });

  test("an interactive claude is told commands for its inbox and its end, which need no aw on its PATH", async () => {
    const project = liveProject();
    const script = `for prompt; do :; done; PATH=/usr/bin:/bin
      told() { printf '%s\\n' "$prompt" | sed -n "s/.*running: \\(.* message $1\\).*/\\1/p"; }
      until id=$(eval "$(told inbox)" | awk '/USE-TABS/ { print $(NF - 1) }' | grep .); do sleep 0.05; done
      eval "$(told ack) $id"; eval "$(told done) Finished."; sleep 600`;
    const sandbox = hasProgram("bwrap") ? "required" : "off";
    await project.launch("told", script, "--interactive", "--agent", "claude", "--sandbox", sandbox);
    expect(await project.json("steer", "told", "USE-TABS", "--wait", "60s")).toMatchObject({ state: "applied" });
    expect(await project.json("wait", "told")).toMatchObject({ status: "done", result: "Finished." });
  });

  test("run --tmux shows a pane for each live task, and the board outlives the server", async () => {
    const project = liveProject();
    const task = (id, word) => ({ id, run: `echo "${word} is at work"; ${waitFor(word)}` });
    const running = project.start(["run", "--tmux", project.plan({ tasks: [task(NAME, "one"), task("b", "two")] })]);
    const titles = async () => (await project.tmux("list-panes", "-a", "-F", "#T")).stdout.split("\n").sort().join("|");
    await until(async () => (await titles()) === "a b.c:d %23{host};|b|plan");
    const person = await typeAw(project, "attach");
    await Promise.all([shows(person, "one is at work"), shows(person, "two is at work")]);
    project.release("one");
    await until(async () => (await titles()) === "b|plan");
    await project.tmux("kill-server");
    project.release("two");
    expect((await running).exitCode).toBe(0);
    expect((await project.aw("verify", "plan")).exitCode).toBe(0);
  });
});

test("without a terminal, attach follows a run's output", async () => {
  const project = liveProject();
  await project.launch("plain", "echo hello");
  expect(await project.aw("attach", "plain")).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("hello") });
});
