import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ranProject } from "./review-stage.ts";

test("a task, a run or a board is found by its name without reading the boards that lack it", async () => {
  const project = await ranProject([{ id: "elsewhere" }]);
  const plan = join(project.side, "second.json");
  writeFileSync(plan, JSON.stringify({ tasks: [{ id: "größe", run: "echo a" }] }));
  const { tasks } = await project.json("run", plan);
  expect((await project.aw("logs", "elsewere")).stderr).toMatch(/no task "elsewere".*"elsewhere"/);

  appendFileSync(join(project.boardDir, "ledger.jsonl"), "damaged\n{}\n");
  const found = await Promise.all(["größe", tasks[0].runs[0].id, "second"].map((name) => project.aw("logs", name)));
  expect(found.map(({ exitCode }) => exitCode)).toEqual([0, 0, 0]);
  expect((await project.aw("logs", "elsewhere")).stderr).toContain("is damaged");
});
