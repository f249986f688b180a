// The main entry points of each package, in a warm process. The cases board, subagent, engine and fleet have the rest.
import { hash, randomBytes } from "node:crypto";
import { closeSync, fdatasyncSync, openSync, readdirSync, readFileSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { importEvva } from "../../packages/board/dist/evva.js";
import { Board } from "../../packages/board/dist/index.js";
import { findBoard, findProject, loadConfig, loadPlan, statusOf } from "../../packages/engine/dist/index.js";
import { verifyBoard } from "../../packages/engine/dist/verify.js";
import { compareArms } from "../../packages/eval/dist/index.js";
import { loadSigningKey, seal, verify } from "../../packages/evidence/dist/index.js";
import { RunIndex } from "../../packages/index/dist/index.js";
import { Journal, readJournal } from "../../packages/journal/dist/index.js";
import { executeRun, newId } from "../../packages/runner/dist/index.js";
import { Tmux } from "../../packages/tmux/dist/index.js";
import { locateRepository, Repository, WorktreePool } from "../../packages/worktree/dist/index.js";
import { numbers, projects } from "../fixtures/project.js";
import { folder, run } from "../harness.js";
import { sized } from "../sizes.js";

export const section = "Libraries";

const parseLines = (text) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
const hashAll = (dir) => readdirSync(dir).map((name) => hash("sha256", readFileSync(join(dir, name))));
const recordsOf = (scale) => numbers(1000 * scale).map((n) => ({ type: "paid", id: `payment-${n}`, cents: n }));

function writeSynced(file, bytes) {
  const fd = openSync(file, "w");
  writeSync(fd, bytes);
  fdatasyncSync(fd);
  closeSync(fd);
}

async function appendAll(file, records) {
  const journal = await Journal.open(file, { onRecord: () => undefined });
  await Promise.all(records.map((record) => journal.append(record)));
  await journal.close();
}

/** A folder of 10 files of 100 kB for each step of scale. */
function filledFolder(scale) {
  const dir = folder();
  for (const n of numbers(10 * scale)) writeFileSync(join(dir, `${n}.log`), randomBytes(100_000));
  return dir;
}

const CLAIM = { predicateType: "urn:aw:bench", predicate: {} };

/** Each is a name, its floor's name, and the trial in a stage. */
const ENTRIES = [
  [
    "journal: `append` of 1,000 records at once",
    "one write and sync",
    ({ scale }, records = recordsOf(scale)) => ({
      aw: () => appendAll(join(folder(), "log"), records),
      floor: () => writeSynced(join(folder(), "log"), records.map((record) => JSON.stringify(record)).join("\n")),
    }),
  ],
  [
    "journal: `readJournal` of 1,000 records",
    "JSON.parse",
    async ({ scale }, file = join(folder(), "log")) => {
      await appendAll(file, recordsOf(scale));
      return { aw: () => readJournal(file), floor: () => parseLines(readFileSync(file, "utf8")) };
    },
  ],
  [
    "board: `importEvva` of 1,000 tasks",
    "JSON.parse",
    ({ options }, text = readFileSync(join(options.cwd, "../evva.jsonl"), "utf8")) => ({
      aw: () => importEvva(Board.memory(), text),
      floor: () => parseLines(text),
    }),
  ],
  [
    "evidence: `seal` of 10 files",
    "hash and sync",
    ({ scale, key }) => {
      let [ours, theirs] = [];
      return {
        before() {
          [ours, theirs] = [filledFolder(scale), filledFolder(scale)];
        },
        aw: () => seal(ours, CLAIM, key),
        floor: () => hashAll(theirs) && run(["sync", ...readdirSync(theirs)], { cwd: theirs }),
      };
    },
  ],
  [
    "evidence: `verify` of 10 files",
    "read and hash",
    async ({ scale, key }, dir = filledFolder(scale)) => {
      await seal(dir, CLAIM, key);
      return { aw: () => verify(dir, [key]), floor: () => hashAll(dir) };
    },
  ],
  [
    "worktree: `lease`, an edit and `snapshot`",
    "git add, write-tree, reset",
    ({ options, editable, host, base }) => ({
      async aw(round) {
        const worktree = await host.worktrees.lease(base.tree);
        await worktree.open(base.id);
        writeFileSync(join(worktree.path, editable[round]), "// Edited\n");
        if ((await worktree.snapshot(base.tree)).changes.length !== 1) throw new Error("The edit was not found.");
        worktree[Symbol.dispose]();
      },
      floor: (round) => byHand(options, editable[round]),
    }),
  ],
  [
    "runner: `executeRun` of a command",
    "git add, write-tree, reset",
    ({ options, editable, host, base }) => ({
      async aw(round) {
        const asked = { id: newId(), board: "bench", task: "edit", attempt: 1, retryOf: null, continues: null, base };
        const terms = { setup: null, copy: [], env: {}, sandbox: null, timeoutMs: 60_000, checks: [], scope: [] };
        const work = { kind: "command", command: `echo // Edited > ${editable[round]}` };
        const request = { ...asked, ...terms, work, changes: "required", commitMessage: "Edit\n" };
        const { outcome } = await executeRun(request, host, new AbortController().signal);
        if (outcome.verdict !== "passed") throw new Error(outcome.error.message);
      },
      floor: (round) => byHand(options, editable[round]),
    }),
  ],
  [
    "engine: `loadPlan`",
    "JSON.parse",
    ({ options, project }, file = join(options.cwd, "../work.json")) => ({
      aw: () => loadPlan(file, loadConfig(project.configFile)),
      floor: () => JSON.parse(readFileSync(file, "utf8")),
    }),
  ],
  [
    "engine: `findBoard` and `statusOf`",
    "JSON.parse of the ledger",
    ({ project, boardDir }) => ({
      aw: () => statusOf(findBoard(project, "work")),
      floor: () => parseLines(readFileSync(join(boardDir, "ledger.jsonl"), "utf8")),
    }),
  ],
  [
    "engine: `verifyBoard`",
    "read and hash",
    ({ project, home, runs }) => ({
      aw: () => verifyBoard(findBoard(project, "work")),
      floor: () => runs.map((id) => hashAll(join(home, "runs", id))),
    }),
  ],
  [
    "index: `query` of runs",
    "an empty query",
    ({ home }, index = new RunIndex(home)) => ({
      aw: () => index.query("runs", { board: "work" }),
      floor: () => index.sql("SELECT 1"),
    }),
  ],
  [
    "eval: `compareArms` of 100 pairs",
    "as many random draws",
    ({ scale }) => {
      const trials = numbers(200 * scale).map((n) => ({
        ...{ arm: n % 2 ? "new" : "old", task: `t${n >> 1}`, repetition: 1, pairing: "same" },
        verdict: n % 3 ? "pass" : "fail",
      }));
      function floor() {
        let sum = 0;
        for (let draw = 0; draw < 10_000 * 100 * scale; draw++) sum += Math.random();
        return sum;
      }
      return { aw: () => compareArms(trials, ["new", "old"]), floor };
    },
  ],
  [
    "tmux: `capture` of 100 lines",
    "tmux capture-pane",
    async ({ scale }, socket = join(folder(), "socket")) => {
      const [tmux, lines] = [new Tmux({ socket, config: "/dev/null" }), 100 * scale];
      let pane;
      return {
        async before() {
          pane = await tmux.session(newId()).start({ argv: ["sh", "-c", `seq ${lines}; sleep 60`] });
          while (!(await pane.capture()).includes(String(lines)));
        },
        aw: () => pane.capture({ lines }),
        floor: () => run(["tmux", "-S", socket, "capture-pane", "-p", "-S", `-${lines}`]),
        after: (round) => round === ROUNDS - 1 && tmux.kill(),
      };
    },
  ],
];

const ROUNDS = 7;

const byHand = (options, file) =>
  run(["sh", "-ec", `echo // Edited > ${file}; git add -A; git write-tree; git reset -q --hard`], options);

async function stageOf(fixture) {
  const { cwd, env } = fixture.options;
  const repository = await Repository.open(await locateRepository(cwd, env), { env, scratch: folder() });
  const key = await loadSigningKey(join(folder(), "key.pem"));
  const worktrees = new WorktreePool(repository, folder());
  const host = { repository, worktrees, key, runsDir: join(folder(), "runs"), snapshotRefs: "refs/bench", env };
  const [project, base] = [await findProject(cwd, env), await repository.objects.readCommit("HEAD")];
  return { ...fixture, project, key, host, base };
}

export default async function* () {
  const stages = await Promise.all((await projects()).map(stageOf));
  try {
    for (const [name, against, trialAt] of ENTRIES)
      yield await sized({ name, against, rounds: ROUNDS }, stages, trialAt);
  } finally {
    for (const { host } of stages) await host.repository[Symbol.asyncDispose]();
  }
}
