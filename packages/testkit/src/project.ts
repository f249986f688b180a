import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { onTestFinished } from "vitest";
import { until } from "./processes.ts";
import { cleanEnvironment, makeRepo } from "./repo.ts";
import { scratch, writeFiles } from "./scratch.ts";

/** The built CLI. */
export const awPath = fileURLToPath(new URL("../../cli/dist/aw.js", import.meta.url));

/** Shell text for a task: note `word` in the project's trace. */
export const note = (word = "$AW_TASK_ID") => `echo "${word}" >> "$SIGNALS/trace"`;

/** Shell text for a task: wait until the test calls `project.release(name)`. */
export const waitFor = (name) => `until [ -e "$SIGNALS/${name}" ]; do sleep 0.05; done`;

/**
 * A repository, a private state folder and the built `aw`. Plans are written beside the repository, and their tasks
 * get `$SIGNALS`, a folder through which they talk to the test.
 */
export function makeProject(files = { "README.md": "hello\n" }, { env: extra = {}, repo = makeRepo(files) } = {}) {
  const [side, signals] = [scratch(), scratch()];
  const home = join(side, "state");
  const env = { ...cleanEnvironment(), AW_HOME: home, ...extra };
  const planFile = join(side, "plan.yaml");
  const config = [];

  /** Starts `aw`. It is ended with the test if it is still running. */
  function start(args, options = {}) {
    const child = execa(process.execPath, [awPath, ...args], {
      cwd: repo.dir,
      env,
      extendEnv: false,
      reject: false,
      all: true,
      stdin: "ignore",
      ...options,
    });
    onTestFinished(async () => {
      child.kill("SIGINT");
      await child;
    });
    return child;
  }
  const aw = (...args) => start(args);

  async function json(...args) {
    const { stdout, exitCode, stderr } = await aw(...args, "--json");
    const value = JSON.parse(stdout);
    return { ...value, exitCode, stderr, task: (id) => value.tasks.find((task) => task.id === id) };
  }

  function plan(document) {
    writeFiles(side, {
      "plan.yaml": JSON.stringify({ ...document, env: { SIGNALS: signals, ...document.env } }, null, 2),
    });
    return planFile;
  }

  function configure(toml) {
    config.push(toml);
    writeFiles(home, { "config.toml": config.join("\n") });
  }

  /** Configures a scripted agent: `script` runs under `sh`, with the prompt on stdin. */
  function agent(name, script, sandbox = "off") {
    configure(
      `[agents.${name}]\nkind = "command"\ncommand = ${JSON.stringify(["sh", "-c", script])}\nsandbox = "${sandbox}"\n`,
    );
  }

  const signal = (name) => (existsSync(join(signals, name)) ? readFileSync(join(signals, name), "utf8") : undefined);
  const trace = () => signal("trace")?.trimEnd().split("\n") ?? [];

  return {
    ...repo,
    home,
    env,
    side,
    signals,
    planFile,
    start,
    aw,
    json,
    plan,
    configure,
    agent,
    signal,
    trace,
    run: (document, ...args) => json("run", document ? plan(document) : planFile, ...args),
    status: () => json("status"),
    release: (name) => writeFiles(signals, { [name]: "" }),
    traced: (word) => until(() => trace().includes(word)),
    /** A file's text on the plan's branch. */
    landed: (path) => repo.git("show", `aw/plan:${path}`),
    files: (ref = "aw/plan") => repo.git("ls-tree", "-r", "--name-only", ref).split("\n"),
    /** The tasks whose commits are on the plan's branch, oldest first. */
    commits: () =>
      repo
        .git("log", "--reverse", "--format=%(trailers:key=Aw-Task,valueonly,separator=)", "aw/plan")
        .split("\n")
        .filter(Boolean),
  };
}

/** The text of a file in a run's folder. */
export const runFile = (run, name) => readFileSync(join(run.dir, name), "utf8");

export const errorCodes = (task) => task.runs.map(({ error_code }) => error_code);

/** Starts the plan, and lets its first `count` tasks work once they have all started from the same commit. */
export async function startTogether(project, plan, count = plan.tasks.length) {
  const tasks = plan.tasks.map((task) => ({ ...task, run: `${note()}; ${waitFor("go")}; ${task.run}` }));
  const running = project.run({ ...plan, concurrency: count, tasks });
  await until(() => project.trace().length >= count);
  project.release("go");
  return { running };
}
