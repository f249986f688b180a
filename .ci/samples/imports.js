// Imports real task lists, compares each with the counts in their index, and runs one of each kind with a scripted agent.
// Usage, after a build: node .ci/samples/imports.js SAMPLES_DIR
import { deepStrictEqual, ok, strictEqual } from "node:assert";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const [samples] = process.argv.slice(2);
if (!samples) throw new Error("Usage: node .ci/samples/imports.js SAMPLES_DIR");
const pathOf = (name) => resolve(samples, name);
const textOf = (name) => readFileSync(pathOf(name), "utf8");

const home = mkdtempSync(join(tmpdir(), "aw-imports-"));
const repo = mkdtempSync(join(home, "repo-"));
const env = {
  PATH: process.env.PATH,
  HOME: home,
  AW_HOME: mkdtempSync(join(home, "state-")),
  GIT_CONFIG_NOSYSTEM: "1",
};
const run = (command, ...args) =>
  execFileSync(command, args, { cwd: repo, env, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 28 });
const aw = (...args) =>
  run(process.execPath, fileURLToPath(new URL("../../packages/cli/dist/aw.js", import.meta.url)), ...args);

/** The tasks of the plan that is printed, as `aw plan validate` reads them back. */
function imported(file, ...flags) {
  writeFileSync(join(home, "plan.yaml"), aw("plan", "import", pathOf(file), ...flags));
  return JSON.parse(aw("plan", "validate", join(home, "plan.yaml"), "--json")).tasks;
}

function requireTexts({ id, work }, texts) {
  for (const text of texts)
    ok(work.prompt.includes((text ?? "").trim().replaceAll("\r\n", "\n")), `${id} lacks: ${text}`);
}

function taskMaster({ file, tags, layout }) {
  const source = JSON.parse(textOf(file));
  for (const [tag, counts] of Object.entries(tags)) {
    const all = imported(file, "--tag", tag, "--all");
    strictEqual(all.length, counts.tasks);
    strictEqual(all.flatMap(({ depends_on }) => depends_on).length, counts.dependencyEdges);
    strictEqual(all.flatMap(({ work }) => work.prompt.match(/^### \d+\.\d+ /gm) ?? []).length, counts.subtasks);
    for (const [index, task] of (layout === "bare" ? source : source[tag]).tasks.entries()) {
      deepStrictEqual([all[index].id, ...all[index].depends_on], [task.id, ...task.dependencies].map(String));
      requireTexts(
        all[index],
        [task, ...task.subtasks].flatMap((part) => [part.title, part.description, part.details, part.testStrategy]),
      );
    }
    const open = counts.tasks - counts.finishedTasks;
    if (open > 0) strictEqual(imported(file, "--tag", tag).length, open);
  }
}

function beads({ file, issues: count, byStatus, openWithNoOpenBlocker, ofThoseEpics }) {
  const lines = textOf(file).trim().split("\n");
  const issues = new Map(lines.map((line) => JSON.parse(line)).map((issue) => [issue.id, issue]));
  const epics = [...issues.values()].filter(
    ({ issue_type, status }) => issue_type === "epic" && status !== "tombstone",
  );
  const [all, open] = [imported(file, "--all"), imported(file)];
  strictEqual(all.length, count - byStatus.tombstone - epics.length);
  strictEqual(
    open.length,
    count - byStatus.tombstone - byStatus.closed - epics.filter(({ status }) => status !== "closed").length,
  );
  const ready = open.filter(({ id, depends_on }) => depends_on.length === 0 && issues.get(id).status === "open");
  deepStrictEqual(
    ready.map(({ id }) => id).sort(),
    openWithNoOpenBlocker.filter((id) => !ofThoseEpics.includes(id)).sort(),
  );
  for (const task of all) {
    const { title, description, dependencies = [] } = issues.get(task.id);
    requireTexts(task, [title, description]);
    for (const { type, depends_on_id } of dependencies)
      ok(type !== "blocks" || task.depends_on.includes(depends_on_id));
  }
}

function specKit({ file, tasks, tickedTasks, tasksWithInlineDependsOn }) {
  const all = imported(file, "--all");
  deepStrictEqual(
    all.map(({ id }) => id),
    textOf(file).match(/(?<=^- \[.\] )T\d+\w?/gm),
  );
  strictEqual(all.length, tasks);
  const stated = all.flatMap(({ work, depends_on }) => {
    const ids = work.prompt.match(/^.*\(depends on (.*)/)?.[1].match(/T\d+/g);
    return ids ? [ids.every((id) => depends_on.includes(id))] : [];
  });
  deepStrictEqual(stated, Array(tasksWithInlineDependsOn).fill(true));
  if (tasks > tickedTasks) strictEqual(imported(file).length, tasks - tickedTasks);
}

function runToTheEnd(file, ...flags) {
  const status = JSON.parse(aw("run", pathOf(file), "--agent", "scripted", "--check", "true", "--json", ...flags));
  strictEqual(status.state, "done");
  strictEqual(run("git", "ls-tree", "--name-only", status.branch).trim().split("\n").length, status.tasks.length);
  console.log(`imports: ${file} ran its ${status.tasks.length} tasks`);
}

try {
  const agent = `[agents.scripted]\nkind = "command"\ncommand = ["sh", "-c", 'cat > "$AW_TASK_ID.txt"']\nsandbox = "off"\n`;
  writeFileSync(join(env.AW_HOME, "config.toml"), agent);
  run("git", "init", "-q");
  run(
    "git",
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.com",
    "commit",
    "-q",
    "--allow-empty",
    "-m",
    "Start",
  );

  const checks = { taskmaster: taskMaster, beads, speckit: specKit };
  for (const entry of JSON.parse(textOf("index.json")).files) {
    checks[entry.file.split("-")[0]](entry);
    console.log(`imports: ${entry.file} matches its counts`);
  }
  runToTheEnd("taskmaster-1.json");
  runToTheEnd("beads-2.jsonl");
  runToTheEnd("speckit-2.md", "--all");
} finally {
  rmSync(home, { recursive: true });
}
