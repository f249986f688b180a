import { existsSync } from "node:fs";
import { join } from "node:path";
import { readJournal } from "@aw/journal";
import { awPath, claudeEnvironment, makeProject, makeRepo, startMockModel, until, writeFiles } from "@aw/testkit";
import { execa } from "execa";
import { onTestFinished } from "vitest";

/** Shell text that runs the built `aw`. */
export const AW = `${process.execPath} ${awPath}`;

export const journal = (run, name) => readJournal(join(run.dir, `${name}.jsonl`));
export const kinds = (run) => journal(run, "incidents").map(({ kind }) => kind);
export const rules = (run) => journal(run, "remediation").map(({ rule }) => rule);
export const isSealed = (run) => existsSync(join(run.dir, "receipt.json"));

/** A project in whose checkout runs are launched, and whose `notify` command keeps what it is told. */
export function liveProject(options) {
  const project = makeProject(undefined, options);
  const told = join(project.side, "told.jsonl");
  project.configure(`notify = ${JSON.stringify(["sh", "-c", 'cat >> "$0"', told])}`);
  writeFiles(project.side, { "prompt.md": "Do the work.\n" });
  const socket = join(project.home, "tmux.sock");
  const tmux = (...args) => execa("tmux", ["-S", socket, ...args], { reject: false });
  onTestFinished(() => (existsSync(socket) ? tmux("kill-server") : undefined));

  /** Launches `script` under `sh` with no sandbox, or with none the agent that `flags` name. */
  async function launchIn(dir, name, script, ...flags) {
    const argv = script ? ["--", "sh", "-c", `SIGNALS=${project.signals}; ${script}`] : [];
    const args = [
      "launch",
      name,
      dir,
      join(project.side, "prompt.md"),
      "--json",
      "--sandbox",
      "off",
      ...flags,
      ...argv,
    ];
    const { stdout, stderr, exitCode } = await project.start(args);
    const job = { ...JSON.parse(stdout), exitCode, stderr };
    onTestFinished(() => (job.job_id ? project.aw("stop", job.job_id) : undefined));
    return job;
  }

  const launch = (...args) => launchIn(".", ...args);
  /** In a checkout of its own, for runs that are at work together. */
  const launchApart = (...args) => launchIn(makeRepo().dir, ...args);

  const opened = (run) => until(() => existsSync(join(project.home, "live", run.run ?? run.id, "open.json")));
  /** The latest run of a task, once it has one. */
  const runOf = (task) => until(async () => (await project.status()).tasks?.find(({ id }) => id === task)?.runs.at(-1));
  return { ...project, launch, launchApart, opened, runOf, tmux, told: () => readJournal(told) };
}

/** The same, with the real `claude` talking to a scripted model. */
export async function claudeProject(script) {
  const mock = await startMockModel(script);
  return { ...liveProject({ env: claudeEnvironment(mock) }), mock };
}

/** A tool call that makes the file `begun`, then waits for the file `go`, both in the agent's folder. */
export const HELD_CALL = {
  tool: "Bash",
  input: { command: "sh -c 'touch begun; until [ -e go ]; do sleep 0.05; done'" },
};
export const ALLOW_SH = '[agents.claude]\nkind = "claude"\nsandbox = "off"\nallowed_commands = ["sh"]';
