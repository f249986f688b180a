import { makeProject, writeFiles } from "@aw/testkit";
import { expect, test } from "vitest";

test("a run that fails to start in the background is reported once, without its own JSON in the message", async () => {
  const project = makeProject();
  writeFiles(project.home, { "keys/signing.pem": "not a key" });
  const { exitCode, error } = await project.json(
    "run",
    project.plan({ tasks: [{ id: "a", run: "true" }] }),
    "--detach",
  );
  expect(exitCode).not.toBe(0);
  expect(error.message).toMatch(/^[^\n]+$/);
  expect(error.message).not.toContain('"error"');
});
