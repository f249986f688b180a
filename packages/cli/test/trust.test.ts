import { awPath, makeProject, writeFiles } from "@aw/testkit";
import { execa } from "execa";
import { expect, test } from "vitest";

test("a key that could not be saved leaves the trusted keys usable", async () => {
  const project = makeProject();
  await project.run({ tasks: [{ id: "a", run: "true" }] });
  writeFiles(project.side, { "other.pem": (await makeProject().aw("key")).stdout });
  // A limit on a file's size fails a write, as a full disk does.
  const args = ["-c", 'ulimit -f 0; exec "$@"', "sh", process.execPath, awPath, "key", "trust", "other.pem"];
  const { stderr } = await execa("sh", args, { cwd: project.side, env: project.env, extendEnv: false, reject: false });
  expect(stderr).toContain("EFBIG");
  expect(await project.aw("verify")).toMatchObject({ exitCode: 0 });
});
