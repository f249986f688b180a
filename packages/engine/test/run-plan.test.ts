import { findProject, loadConfig, loadPlan, runPlan, sendRequest } from "@aw/engine";
import { makeProject } from "@aw/testkit";
import { expect, test } from "vitest";

test.each([0, Number.NaN])("a concurrency of %d is refused, and not waited on for ever", async (concurrency) => {
  const { dir, env, plan } = makeProject();
  const project = await findProject(dir, env);
  const config = loadConfig(project.configFile);
  const loaded = loadPlan(plan({ tasks: [{ id: "a", run: "true" }] }), config);
  await expect(runPlan(loaded, { project, config, concurrency })).rejects.toMatchObject({ code: "INVALID_ARGUMENT" });
});

test("a listener's error stops the board in good order, and is the error that its caller gets", async () => {
  const { dir, env, plan, status } = makeProject();
  const project = await findProject(dir, env);
  const config = loadConfig(project.configFile);
  const tasks = [
    { id: "a", run: "touch a" },
    { id: "b", run: "touch b", depends_on: ["a"] },
    { id: "c", gate: "Right?", depends_on: ["b"] },
  ];
  const loaded = loadPlan(plan({ tasks }), config);
  const fault = new TypeError("The host's own.");
  const failAt = (type) => (event) => {
    if (event.type === type) throw fault;
  };
  await expect(runPlan(loaded, { project, config, onEvent: failAt("landed") })).rejects.toBe(fault);
  expect(await status()).toMatchObject({ state: "stopped", tasks: [{ status: "completed" }, { runs: [] }, {}] });

  expect(await runPlan(loaded, { project, config })).toBe("settled");
  const asker = { project, config, by: "me", onEvent: failAt("engine-ended") };
  await expect(sendRequest("plan", { action: "approve", task: "c", run: null }, asker)).rejects.toBe(fault);
  expect((await status()).state).toBe("done");
});
