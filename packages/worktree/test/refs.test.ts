import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeRepo, until } from "@aw/testkit";
import { describe, expect, test } from "vitest";
import { openRepo } from "./open.ts";

const [TIP, RUN, BRANCH] = ["refs/aw/boards/b/tip", "refs/aw/runs/r", "refs/heads/aw/b"];

/** A tip and a branch at `first`, and a run's ref that has just been put at `second`. */
async function aboutToLand(settings = {}) {
  const repo = makeRepo({ a: "a\n" });
  for (const [key, value] of Object.entries(settings)) repo.git("config", key, value);
  for (const message of ["Second", "Third"]) repo.git("commit", "--allow-empty", "-m", message);
  const [third, second, first] = repo.git("rev-list", "HEAD").trim().split("\n");
  const { refs } = (await openRepo(repo)).repository;
  await refs.update(...[TIP, BRANCH, `${RUN}-earlier`].map((ref) => ({ ref, to: first })));
  await refs.update({ ref: RUN, to: second });
  const file = (ref) => join(repo.dir, ".git", ref);
  return {
    repo,
    file,
    first,
    second,
    third,
    at: (ref) => repo.git("rev-parse", ref).trim(),
    land: (ref, ready = Promise.resolve(), to = second) => refs.updateAfter(ready, { ref, to, from: first }),
    sharesFile: (ref) => statSync(file(ref)).ino === statSync(file(RUN)).ino,
    reflogOf: (ref) => repo.git("reflog", "--format=%H %gs", ref).trim().split("\n"),
    drafts: () => readdirSync(file("objects")).filter((name) => name.startsWith("tmp_")),
  };
}

test("a tip takes the synced file of the run's ref, and either can then move alone", async () => {
  const { repo, at, land, sharesFile, second, third } = await aboutToLand();
  await land(TIP);
  expect([at(TIP), sharesFile(TIP)]).toEqual([second, true]);
  repo.git("update-ref", TIP, third, second);
  expect([at(TIP), at(RUN)]).toEqual([third, second]);
});

test("a branch never shares its file, which another tool may edit in place", async () => {
  const { at, land, file, second } = await aboutToLand();
  await land(BRANCH);
  await land(TIP);
  expect([at(BRANCH), statSync(file(BRANCH)).nlink]).toEqual([second, 1]);
});

test("a branch's file and reflog are as git writes them", async () => {
  const { repo, land, file, reflogOf, first, second } = await aboutToLand({
    "user.name": "Tester",
    "user.email": "tester@example.com",
  });
  const { mode } = statSync(file(BRANCH));
  await land(BRANCH);
  expect(reflogOf(BRANCH)).toEqual([`${second} aw`, `${first} aw`]);
  const [byGit, byAw] = readFileSync(file(`logs/${BRANCH}`), "utf8").split("\n");
  const timeless = (line) => line.replace(/> \d+ /, "> ");
  expect(timeless(byAw)).toBe(timeless(`${first} ${second}${byGit.slice(2 * first.length + 1)}`));
  expect([statSync(file(BRANCH)).mode, readFileSync(file(BRANCH), "utf8")]).toEqual([mode, `${second}\n`]);
  repo.git("fsck", "--strict");
});

test("a branch is not locked while its landing is being recorded, so a kill then leaves no lock", async () => {
  const { land, file, drafts } = await aboutToLand();
  const recorded = until(() => drafts().length > 0).then(() => expect(existsSync(file(`${BRANCH}.lock`))).toBe(false));
  await land(BRANCH, recorded);
  expect(drafts()).toEqual([]);
});

describe.each([
  ["tip", TIP],
  ["branch", BRANCH],
])("a %s", (_, ref) => {
  test("that someone else has moved is left there, unlocked", async () => {
    const { repo, at, land, file, drafts, third } = await aboutToLand();
    repo.git("update-ref", ref, third);
    await expect(land(ref)).rejects.toThrow(/but expected/);
    expect([at(ref), existsSync(file(`${ref}.lock`)), drafts()]).toEqual([third, false, []]);
  });

  test("stays if its landing could not be recorded", async () => {
    const { at, land, drafts, first } = await aboutToLand();
    await expect(land(ref, Promise.reject(new Error("No space")))).rejects.toThrow("No space");
    expect([at(ref), drafts()]).toEqual([first, []]);
  });

  test("never moves to a commit that the repository lacks", async () => {
    const { at, land, first } = await aboutToLand();
    await expect(land(ref, undefined, "1".repeat(40))).rejects.toMatchObject({ code: "GIT_FAILED" });
    expect(at(ref)).toBe(first);
  });

  test.each([
    ["the refs have been packed", ({ repo }) => repo.git("pack-refs", "--all")],
    ["the commits have been packed", ({ repo }) => repo.git("repack", "-ad")],
    ["the run's ref has moved", ({ repo, third }) => repo.git("update-ref", RUN, third)],
  ])("still moves when %s", async (_, disturb) => {
    const landing = await aboutToLand();
    disturb(landing);
    await landing.land(ref);
    expect(landing.at(ref)).toBe(landing.second);
  });

  test("waits for another's lock, and does not take it", async () => {
    const { at, land, file, drafts, first, second } = await aboutToLand();
    writeFileSync(file(`${ref}.lock`), "");
    const landed = land(ref);
    await new Promise(setImmediate);
    await until(() => drafts().length === 0);
    expect(at(ref)).toBe(first);
    rmSync(file(`${ref}.lock`));
    await landed;
    expect(at(ref)).toBe(second);
  });

  test("has its move in the reflog where every ref has one", async () => {
    const { land, reflogOf, first, second } = await aboutToLand({ "core.logAllRefUpdates": "always" });
    await land(ref);
    expect([reflogOf(ref), reflogOf(RUN)]).toEqual([[`${second} aw`, `${first} aw`], [`${second} aw`]]);
  });

  test("stays writable by the group in a shared repository", async () => {
    const { land, file } = await aboutToLand({ "core.sharedRepository": "group" });
    await land(ref);
    expect(statSync(file(ref)).mode & 0o020).toBe(0o020);
  });
});
