import { campaign, makeProject, note, seeded, startTogether, waitFor } from "@aw/testkit";
import { expect, test } from "vitest";

const ids = (count) => Array.from({ length: count }, (_, n) => `t${n}`);

test("queued results are checked at once, each on top of those ahead, while new tasks take their slots", async () => {
  const project = makeProject();
  const check = `n=$(ls *.own | wc -l); if [ $n -gt 1 ]; then ${note("merged-$((n))")}; ${waitFor("pass")}; fi`;
  const tasks = ids(7).map((id, n) => ({ id, run: n < 4 ? `touch ${id}.own` : waitFor("pass") }));
  const { running } = await startTogether(project, { checks: [check], tasks }, 4);
  await Promise.all(["merged-2", "merged-3", "merged-4", "t4", "t5", "t6"].map(project.traced));
  expect(project.commits()).toHaveLength(1);
  project.release("pass");
  expect((await running).state).toBe("done");
  expect(project.commits()).toHaveLength(4);
});

test("with random failures and conflicts, no unchecked tree lands and no good result is dropped", async () => {
  for (let seed = 0; seed < campaign(1, 40); seed++) {
    const random = seeded(seed);
    const project = makeProject({ line: "start\n" });
    const roles = ["good", "rival", "rival", "clash", "clash", "broken", "good", "good"]
      .map((role) => [random.next(), random.int(6) === 0 ? "good" : role])
      .sort()
      .map(([, role]) => role);
    const work = {
      good: "touch $AW_TASK_ID",
      broken: "touch broken",
      clash: "touch $AW_TASK_ID.clash",
      rival: 'test "$AW_ATTEMPT" = 1 && echo $AW_TASK_ID > line',
    };
    const passes = '! test -e broken && test "$(ls | grep -c clash)" -le 1';
    const check = `sleep 0.$(( $(ls | cksum | cut -c1-3) % 3 )); ${passes} && git rev-parse HEAD^{tree} >> "$SIGNALS/passed"`;
    const tasks = roles.map((role, n) => ({ id: `${role}-${n}`, run: work[role] }));
    await (await startTogether(project, { checks: [check], tasks })).running;

    const trees = project.git("log", "--format=%T", "main..aw/plan").split("\n");
    expect(project.signal("passed").split("\n"), `seed ${seed}`).toEqual(expect.arrayContaining(trees));
    const landed = (role) => project.commits().filter((id) => id.startsWith(role)).length;
    const planned = (role) => roles.filter((other) => other === role).length;
    expect(["good", "rival", "clash", "broken"].map(landed), `seed ${seed}`).toEqual([
      planned("good"),
      Math.min(1, planned("rival")),
      Math.min(1, planned("clash")),
      0,
    ]);
    expect((await project.aw("verify")).exitCode).toBe(0);
  }
});
