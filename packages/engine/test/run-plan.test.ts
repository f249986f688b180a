import { findProject, loadConfig, loadPlan, runPlan } from "@aw/engine";
import { makeProject } from "@aw/testkit";
import { expect, test } from "vitest";

test.each([0, Number.NaN])("a concurrency of %d is refused, and not waited on for ever", async (concurrency) => {
  const { dir, env, plan } = makeProject();
  const project = await findProject(dir, env);
  const config = loadConfig(project.configFile);
  const loaded = loadPlan(plan({ tasks: [{ id: "a", run: "true" }] }), config);
  await expect(runPlan(loaded, { project, config, concurrency })).rejects.toMatchObject({ code: "INVALID_ARGUMENT" });
});
