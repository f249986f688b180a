import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { loadConfig, openPlan } from "@aw/engine";
import { verifyArchive } from "@aw/engine/export";
import { importPlan, toYaml } from "@aw/engine/imports";
import { scaffoldPack, validatePack, writeChecksums } from "@aw/engine/packs";
import { findBoard, findProject, statusOf } from "@aw/engine/status";
import { verifyBoard } from "@aw/engine/verify";
import { readActivity, runSubagent } from "@aw/subagent";
import { campaign, cleanEnvironment, mutate, scratch, seeded, writeFiles } from "@aw/testkit";
import { expect, test } from "vitest";
import { STORED_STATES, storedProject } from "./stored-state.ts";

const config = loadConfig("/no/such/config.toml");
const REFUSALS = ["InputError", "JournalError", "BoardError"];
const INNARDS = /Cannot read prop|Cannot destructure|is not a function|is not iterable|call stack|\[object Object\]/;

/** Damages one of `files` at a time, and has `read` judge it. Anything that is thrown must be a refusal in words. */
async function fuzz(files, rounds, read) {
  const [random, faults] = [seeded(rounds), new Map()];
  for (let round = 0; round < rounds; round++) {
    const file = random.pick(files);
    const original = readFileSync(file);
    const damaged = mutate(original, random);
    if (damaged.equals(original)) continue;
    writeFileSync(file, damaged);
    try {
      await read(file, { original, damaged });
    } catch (error) {
      const isClear = REFUSALS.includes(error.name) && !INNARDS.test(error.message);
      const kind = error.name === "AssertionError" ? error.message.slice(0, 40) : error.stack.split("\n    at ")[1];
      if (!isClear) faults.set(kind, `round ${round}, ${file}: ${error.stack.slice(0, 600)}`);
    }
    writeFileSync(file, original);
  }
  expect([...faults.values()]).toEqual([]);
}

const filesIn = (dir, pattern) =>
  readdirSync(dir, { recursive: true })
    .filter((name) => pattern.test(name))
    .sort()
    .map((name) => join(dir, name));

test("a damaged journal is refused or read, and never verifies", async () => {
  const { dir, env, home } = storedProject(STORED_STATES.at(-1));
  const project = await findProject(dir, env);
  await fuzz(filesIn(join(home, "boards"), /\.jsonl$/), campaign(60, 1500), async (file, { original, damaged }) => {
    const reading = findBoard(project, file.includes("/flow/") ? "flow" : "plan");
    await statusOf(reading);
    const { faults, unsealed } = await verifyBoard(reading);
    // The last record of a ledger only says that the engine ended. It is written after the seal.
    const sealed = file.endsWith("ledger.jsonl") ? original.lastIndexOf("\n", -2) + 1 : original.length;
    const isPastSeal = damaged.subarray(0, sealed).equals(original.subarray(0, sealed));
    expect(faults.length > 0 || unsealed || isPastSeal, "it verifies").toBe(true);
  });
});

test("a value of the wrong type in a team's journal is blamed on that journal", async () => {
  const { dir, env, home } = storedProject(STORED_STATES.at(-1));
  const [ledger] = filesIn(join(home, "boards"), /--crew\/ledger\.jsonl$/);
  writeFileSync(ledger, readFileSync(ledger, "utf8").replaceAll('"source":', '"source":" ","was":'));
  await expect(statusOf(findBoard(await findProject(dir, env), "plan"))).rejects.toThrow(ledger);
});

test("a record's form is quoted in a refusal, whatever its type", async () => {
  const { dir, env, home } = storedProject(STORED_STATES.at(-1));
  const [[ledger], project] = [filesIn(join(home, "boards"), /\/plan\/ledger\.jsonl$/), await findProject(dir, env)];
  writeFileSync(ledger, '{"schema":{}}\n');
  expect(() => findBoard(project, "plan")).toThrow("the unknown form {}");
});

test("a damaged archive has faults", async () => {
  const { archive, env, home } = storedProject(STORED_STATES.at(-1));
  await fuzz([archive], campaign(6, 600), async () => {
    expect((await verifyArchive({ stateDir: home, env }, archive)).faults).not.toEqual([]);
  });
});

const LISTS = {
  "tasks.json": JSON.stringify({
    master: {
      tasks: [
        { id: 1, title: "Menu", status: "done", dependencies: [] },
        { id: 2, title: "Prices", description: "What.", details: "How.", priority: "high", dependencies: [1] },
        { id: 3, title: "Till", dependencies: ["2"], subtasks: [{ id: 1, title: "Print", dependencies: ["2.1"] }] },
      ],
    },
  }),
  "issues.jsonl": [
    { id: "c-1", title: "Menu", status: "open", issue_type: "epic", priority: 1, description: "What.", labels: ["a"] },
    { id: "c-2", title: "Till", status: "open", dependencies: [{ depends_on_id: "c-1", type: "parent-child" }] },
    { id: "c-3", title: "Sign", status: "open", dependencies: [{ depends_on_id: "c-2", type: "blocks" }] },
  ]
    .map((issue) => `${JSON.stringify(issue)}\n`)
    .join(""),
  "issues.json": JSON.stringify([
    {
      number: 7,
      title: "Menu",
      body: "What.",
      state: "OPEN",
      labels: [{ name: "a" }],
      blockedBy: { nodes: [{ number: 8 }] },
    },
    { number: 8, title: "Till", body: "", url: "https://github.com/a/b/issues/8", comments: [{ body: "Soon." }] },
  ]),
  "tasks.md": `# Tasks: Shop\n\n## Phase 1: Setup\n\n- [X] T001 Folders\n- [ ] T002 [P] Menu\n- [ ] T003 [P] Till\n
## Phase 2: Orders\n\n- [ ] T004 [US1] Model (depends on T002-T003)\n- [ ] T005 [US1] View\n`,
  "todo.md": "# Shop\n\n- [ ] Paint the door\n  - [ ] sand it\n- [x] Buy a sign\n- [ ] Hang the sign\n",
};

test("a damaged task list is refused, or becomes a plan that reads back with the same tasks", async () => {
  const dir = scratch();
  writeFiles(dir, LISTS);
  await fuzz(filesIn(dir, /./), campaign(200, 20_000), async (file) => {
    const { document } = await importPlan(file, config);
    expect(toYaml(document)).not.toMatch(/undefined|NaN|\[object/);
    writeFiles(dir, { "plan.yaml": toYaml(document) });
    const names = await openPlan(join(dir, "plan.yaml"), config).then(
      ({ tasks }) => tasks.map(({ name }) => name),
      String,
    );
    expect(names).toEqual(document.tasks.map(({ id }) => String(id)));
  });
});

test("a damaged pack is refused or read, and with checksums it is never valid", async () => {
  const root = join(scratch(), "pack");
  scaffoldPack(root, 2);
  const task = {
    id: "x",
    tier: "low",
    prompt: "tickets/P1-01.md",
    dependencies: ["P0-01"],
    result_contract: { schema: "r.json" },
  };
  writeFiles(root, {
    "phase-1/task-manifest.yaml": JSON.stringify({ name: "Next", mandatory_order: ["x"], tasks: [task] }),
    "r.json": '{ "type": "object", "required": ["a"], "properties": { "a": { "type": "string" } } }',
  });
  expect((await openPlan(root, config)).tasks).toHaveLength(2);
  const files = filesIn(root, /\.(yaml|json)$/);
  await fuzz(files, campaign(50, 5000), () => openPlan(root, config));
  writeChecksums(root);
  await fuzz(files, campaign(20, 500), () =>
    expect(() => validatePack(root)).toThrow(expect.objectContaining({ name: "InputError" })),
  );
});

const isText = (value) => typeof value === "string";
const isAmount = (value) => value === null || (Number.isFinite(value) && value >= 0);
const isUsage = (usage) => Object.values(usage ?? {}).every(isAmount);
const IS_SOUND = {
  session: ({ sessionId }) => isText(sessionId),
  text: ({ text }) => isText(text),
  tool: ({ name, summary }) => isText(name) && isText(summary),
  result: ({ text }) => isText(text),
  usage: ({ usage, costUsd }) => isUsage(usage) && isAmount(costUsd),
};

function recordings() {
  const [from, dir] = [fileURLToPath(new URL("../packages/subagent/test/fixtures", import.meta.url)), scratch()];
  const names = readdirSync(from).filter((name) => name.endsWith(".jsonl"));
  writeFiles(dir, Object.fromEntries(names.map((name) => [name, readFileSync(join(from, name))])));
  return filesIn(dir, /./);
}

const kindOf = (file) => (/\/codex-[^/]*$/.test(file) ? "codex" : "claude");

test("a damaged agent stream gives only activity of the stated types", () =>
  fuzz(recordings(), campaign(500, 50_000), (file, { damaged }) => {
    const activity = String(damaged)
      .split("\n")
      .flatMap((line) => readActivity(kindOf(file), line));
    expect(activity.filter((each) => !IS_SOUND[each.type](each))).toEqual([]);
  }));

test("an agent whose stream is damaged still has a result of the stated types", async () => {
  const [cwd, hostEnv] = [scratch(), cleanEnvironment()];
  await fuzz(recordings(), campaign(30, 3000), async (file) => {
    const agent = { kind: kindOf(file), command: ["sh", "-c", 'cat "$0"', file] };
    const result = await runSubagent({ prompt: "Go.", cwd, hostEnv, agent });
    const { ok, session_id, model, total_cost_usd, num_turns, usage, permission_denials } = result;
    const texts = [ok ? result.result : result.error_code, session_id ?? "", model ?? "", ...permission_denials];
    expect(
      texts.every(isText) && [total_cost_usd, num_turns].every(isAmount) && isUsage(usage),
      JSON.stringify(result),
    ).toBe(true);
  });
});
