// Runs plans, scripts and teams through seeded faults, and checks aw's promises against what the agents and the checks
// themselves noted. `npm run chaos` runs the whole campaign.
import { campaign, processesWith, seeded, until } from "@aw/testkit";
import { afterAll, expect, test } from "vitest";
import { FAULTS, killedLater, PATIENCE } from "./faults.ts";
import { CONCURRENCY, COST, chaosProject, FILES, WORKLOADS } from "./workloads.ts";

const [ROUNDS, FAULTS_A_ROUND] = [campaign(3, Number(process.env.AW_CHAOS_ROUNDS ?? 150)), campaign(5, 10)];
const BUDGET = 2;
const struck = new Map(Object.keys(FAULTS).map((name) => [name, 0]));

const flat = (tasks = []) => tasks.flatMap((task) => [task, ...flat(task.children)]);

/** What must hold whenever aw is not running. */
function observer(project) {
  const noted = (word) => project.trace().flatMap((line) => (line.startsWith(word) ? [line.split(" ").slice(1)] : []));
  const acknowledged = new Set();
  return async function expectPromises({ stdout, all, timedOut }, budget, story) {
    expect(timedOut, `it does not hang\n${story}`).toBe(false);
    await until(() => processesWith(project.signals).length === 0, 20_000);
    expect(project.signal("overlaps"), story).toBeUndefined();
    expect(all, `a fault of the disk fails no task\n${story}`).not.toMatch(/failed .*(ENOSPC|EIO)/);
    expect(all, `no stack trace reaches a person\n${story}`).not.toMatch(/^\s+at .*:\d+:\d+/m);
    expect(noted("paid").length * COST, `no overspend\n${story}`).toBeLessThanOrEqual(budget + CONCURRENCY * COST);

    const tasks = flat((await project.status()).tasks);
    for (const [, id] of stdout.matchAll(/^[\d:]+ {2}landed +(\S+)/gm)) acknowledged.add(id);
    const standing = tasks.filter(({ phase }) => phase === "completed" || phase === "landing").map(({ id }) => id);
    expect(
      [...acknowledged].filter((id) => !standing.includes(id)),
      `nothing acknowledged is lost\n${story}`,
    ).toEqual([]);

    const finished = new Set(
      tasks.flatMap(({ runs }) => runs).flatMap(({ id, verdict }) => (verdict === "passed" ? id : [])),
    );
    const starts = noted("start");
    const redone = starts.filter(
      ([file, run], index) => finished.has(run) && starts.slice(index + 1).some(([other]) => other === file),
    );
    expect(redone, `nothing finished is redone\n${story}`).toEqual([]);
  };
}

const rounds = Array.from({ length: ROUNDS }, (_, seed) => [Object.keys(WORKLOADS)[seed % 3], seed]);

test.each(rounds)("a %s comes through its faults (seed %i)", { timeout: 300_000 }, async (workload, seed) => {
  const random = seeded(seed * 7919);
  const project = chaosProject();
  const expectPromises = observer(project);
  let story = "";

  const names = Object.keys(FAULTS);
  for (let count = 0; count < FAULTS_A_ROUND; count++) {
    const name = names[(seed * 3 + count * (1 + 2 * (seed % 4))) % names.length];
    const tally = (name) => struck.set(name, struck.get(name) + 1);
    // A run that outlives its fault would end the round, so most of those are killed a little later.
    const start = killedLater(project, random, () => tally("SIGKILL"));
    const args = WORKLOADS[workload](project, BUDGET + count);
    const { hasStruck, result } = await FAULTS[name]({ project, random, start: (options) => start(args, options) });
    if (hasStruck) tally(name);
    story += `\n--- ${name}${hasStruck ? "" : " (too late)"}: exit ${result.exitCode}\n${result.all}`;
    await expectPromises(result, BUDGET + count, story);
    if (result.exitCode === 0) break;
  }

  const last = await project.start(WORKLOADS[workload](project, 1000), PATIENCE);
  story += `\n--- no fault\n${last.all}`;
  expect(last.exitCode, story).toBe(0);
  await expectPromises(last, 1000, story);
  expect(project.files(), story).toEqual(["README.md", ...FILES]);
  expect(FILES.map(project.landed), story).toEqual(FILES);
  const trees = project.git("log", "--format=%T", "--branches=aw/*", "--not", "HEAD").split("\n");
  expect(
    trees.filter((tree) => !project.signal("checked").includes(tree)),
    `no unchecked commit\n${story}`,
  ).toEqual([]);
  const verified = await project.aw("verify", "plan");
  expect(verified.exitCode, `${verified.all}\n${story}`).toBe(0);
});

afterAll(() => {
  const total = [...struck.values()].reduce((sum, count) => sum + count);
  if (ROUNDS <= 3) return;
  process.stderr.write(`${total} faults struck: ${JSON.stringify(Object.fromEntries(struck))}\n`);
  if (!process.env.AW_CHAOS_ROUNDS) expect(total).toBeGreaterThanOrEqual(1000);
});
