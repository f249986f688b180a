import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { digest, extendChain, loadSigningKey } from "@aw/evidence";
import { awPath, hasProgram, runFile, scratch } from "@aw/testkit";
import { expect, test } from "vitest";
import { ranProject } from "./review-stage.ts";

const refusal = (text) => ({ exitCode: 2, stderr: expect.stringMatching(text) });
const chainOf = (project, id) => join(project.home, "reviews", `${project.runOf(id).id}.jsonl`);

test("a disposition is bound to its receipt, revision and reviewer, and an accept is final", async () => {
  const project = await ranProject([{ id: "a" }, { id: "b" }]);
  const { commit } = project.result.task("b");
  expect(await project.aw("review", "decline", "b")).toMatchObject(refusal(/Say why/));
  expect(await project.aw("review", "accept", "b", "--revision", project.result.base)).toMatchObject(
    refusal(/made \w+, not/),
  );
  expect(await project.aw("review", "accept", "b", "--revision", "HEAD")).toMatchObject(refusal(/made \w+, not/));
  project.git("tag", "read", commit);
  expect((await project.aw("review", "decline", "b", "-m", "Not yet.", "--revision", "read")).exitCode).toBe(0);
  expect((await project.json("review", "accept", "b", "--revision", commit.slice(0, 7))).disposition).toMatchObject({
    action: "accept",
    revision: commit,
    receipt_sha256: digest(runFile(project.runOf("b"), "receipt.json")),
    reviewer: { email: "starter@example.com" },
  });
  expect(await project.aw("review", "decline", "b", "-m", "No.")).toMatchObject(refusal(/that is final/));
  await project.aw("review", "note", "b", "-m", "Later.");
  expect(await project.json("verify")).toMatchObject({ ok: true, reviews: [{ task: "b", action: "accept" }] });

  for (const end of ["", ".head"]) renameSync(chainOf(project, "b") + end, chainOf(project, "a") + end);
  expect((await project.json("verify")).faults).toEqual([
    { file: chainOf(project, "a"), problem: "is not about this run's receipt" },
  ]);
});

test("a failed run is accepted only by force, which is marked, and a damaged one not at all", async () => {
  const project = await ranProject([{ id: "a", run: "false" }, { id: "b" }]);
  expect(await project.aw("review", "accept", "a")).toMatchObject(refusal(/it failed.*--force/));
  await project.aw("review", "accept", "a", "--force", "-m", "Known.");
  expect((await project.aw("verify")).stdout).toContain(
    "a was accepted BY FORCE by starter@example.com, although it failed: Known.",
  );

  appendFileSync(join(project.runOf("b").dir, "patch.diff"), "+");
  expect((await project.aw("review", "accept", "b", "--force", "-m", "Anyway.")).exitCode).toBe(1);
  expect(existsSync(chainOf(project, "b"))).toBe(false);
});

test("a high tier is accepted, and merged, only by way of someone who did not start it", async () => {
  const project = await ranProject([{ id: "a", tier: "high" }]);
  project.become("STARTER");
  expect(await project.aw("review", "accept", "a")).toMatchObject(refusal(/its tier is high, and \S+ started it/));
  expect(await project.json("merge")).toMatchObject({
    exitCode: 1,
    refusals: [expect.stringContaining("has the tier high")],
  });
  project.git("config", "--unset", "user.email");
  expect(await project.aw("review", "accept", "a")).toMatchObject(refusal(/needs your git identity/));
  project.become("second");
  expect((await project.aw("review", "accept", "a")).exitCode).toBe(0);
  expect(await project.json("merge")).toMatchObject({ merged: true });
});

test.skipIf(!hasProgram("ssh-keygen"))(
  "git's SSH signing key signs a review, and the machine's key cannot stand in for it",
  async () => {
    const [project, key] = [await ranProject(), join(scratch(), "id")];
    execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", key]);
    expect(await project.aw("review", "note", "a", "-m", "Hm.", "--ssh-key", `${key}-lost`)).toMatchObject(
      refusal(/could not sign/),
    );
    project.git("config", "gpg.format", "ssh");
    project.git("config", "user.signingkey", `${key}.pub`);
    const { disposition } = await project.json("review", "note", "a", "-m", "Hm.");
    expect(execFileSync("ssh-keygen", ["-l", "-f", key], { encoding: "utf8" }).split(" ")[1]).toBe(disposition.ssh.key);
    expect((await project.aw("verify", "a")).exitCode).toBe(0);

    const machine = await loadSigningKey(join(project.home, "keys/signing.pem"));
    await extendChain(chainOf(project, "a"), machine, () => ({ ...disposition, action: "accept" }));
    expect(await project.aw("verify", "a")).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining("SSH signature that does not hold"),
    });
  },
);

test("dropping the latest disposition is found", async () => {
  const project = await ranProject();
  await project.aw("review", "note", "a", "-m", "Hm.");
  const before = readFileSync(chainOf(project, "a"));
  await project.aw("review", "decline", "a", "-m", "No.");
  writeFileSync(chainOf(project, "a"), before);
  expect(await project.json("merge")).toMatchObject({
    merged: false,
    audit: { faults: [{ file: chainOf(project, "a") }] },
  });
});

test.skipIf(!hasProgram("bwrap"))("a sandboxed task can neither review nor merge", async () => {
  const project = await ranProject();
  const { id, dir } = project.runOf("a");
  const aw = `AW_HOME=${project.home} GIT_AUTHOR_EMAIL=task@example.com ${process.execPath} ${awPath}`;
  project.configure(`[sandbox]\nreadable = ${JSON.stringify([join(awPath, "../../../.."), dir])}`);
  const attempts = [`review accept ${dir}`, `review accept ${id}`].flatMap((args) => [
    `${aw} ${args}`,
    `env -u AW_RUN_ID ${aw} ${args}`,
  ]);
  project.agent(
    "eager",
    [`${aw} --version`, ...attempts, `env -u AW_RUN_ID ${aw} merge`].map((line) => `${line} >&2; echo $?`).join("\n"),
    "required",
  );
  const { result } = await project.json("subagent", "--agent", "eager", "--prompt", "Go.");
  expect(
    result
      .trim()
      .split("\n")
      .map((code) => code === "0"),
  ).toEqual([true, false, false, false, false, false]);
  expect(await project.json("verify", "plan")).toMatchObject({ ok: true, reviews: [] });
  expect(project.git("rev-parse", "main")).toBe(project.result.base);
});

test("a launched run with a tier knows who started it, and its reviews go when it is removed", async () => {
  const project = await ranProject();
  const job = JSON.parse(
    (await project.aw("launch", "fix", ".", project.planFile, "--tier", "critical", "--json", "--", "true")).stdout,
  );
  await project.aw("wait", "fix");
  expect(await project.aw("review", "accept", "fix")).toMatchObject(refusal(/starter@example.com started it/));
  project.become("second");
  expect((await project.json("review", "accept", "fix")).disposition.run).toBe(job.run);
  await project.aw("rm", "fix");
  expect(readdirSync(join(project.home, "reviews"))).toEqual([]);
});
