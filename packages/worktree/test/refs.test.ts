import { existsSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeRepo } from "@aw/testkit";
import { expect, test } from "vitest";
import { openRepo } from "./open.ts";

const [TIP, RUN, BRANCH] = ["refs/aw/boards/b/tip", "refs/aw/runs/r", "refs/heads/aw/b"];

/** A tip and a branch at `first`, and a run's ref that has just been put at `second`. */
async function aboutToLand(settings = {}) {
  const repo = makeRepo({ a: "a\n" });
  for (const [key, value] of Object.entries(settings)) repo.git("config", key, value);
  for (const message of ["Second", "Third"]) repo.git("commit", "--allow-empty", "-m", message);
  const [third, second, first] = repo.git("rev-list", "HEAD").trim().split("\n");
  const { refs } = (await openRepo(repo)).repository;
  await refs.update({ ref: TIP, to: first }, { ref: BRANCH, to: first });
  await refs.update({ ref: RUN, to: second });
  const file = (ref) => join(repo.dir, ".git", ref);
  return {
    repo,
    file,
    first,
    second,
    third,
    at: (ref) => repo.git("rev-parse", ref).trim(),
    land: (ref, ready = Promise.resolve()) => refs.updateAfter(ready, { ref, to: second, from: first }),
    sharesFile: (ref) => statSync(file(ref)).ino === statSync(file(RUN)).ino,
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
  const { at, land, sharesFile, second } = await aboutToLand();
  await land(BRANCH);
  expect([at(BRANCH), sharesFile(BRANCH)]).toEqual([second, false]);
});

test("a tip that someone else has moved is left there, unlocked", async () => {
  const { repo, at, land, file, third } = await aboutToLand();
  repo.git("update-ref", TIP, third);
  await expect(land(TIP)).rejects.toThrow(/but expected/);
  expect([at(TIP), existsSync(file(`${TIP}.lock`))]).toEqual([third, false]);
});

test("a tip stays if its landing could not be recorded", async () => {
  const { at, land, first } = await aboutToLand();
  await expect(land(TIP, Promise.reject(new Error("No space")))).rejects.toThrow("No space");
  expect(at(TIP)).toBe(first);
});

test.each([
  ["the refs have been packed", ({ repo }) => repo.git("pack-refs", "--all")],
  ["the run's ref has moved", ({ repo, third }) => repo.git("update-ref", RUN, third)],
])("a tip still moves when %s", async (_, disturb) => {
  const landing = await aboutToLand();
  disturb(landing);
  await landing.land(TIP);
  expect(landing.at(TIP)).toBe(landing.second);
});

test("a tip waits for another's lock, and does not take it", async () => {
  const { at, land, file, first, second } = await aboutToLand();
  writeFileSync(file(`${TIP}.lock`), "");
  const landed = land(TIP);
  await new Promise(setImmediate);
  expect(at(TIP)).toBe(first);
  rmSync(file(`${TIP}.lock`));
  await landed;
  expect(at(TIP)).toBe(second);
});

test("where every ref has a reflog, a tip's move is in it", async () => {
  const { repo, land, first, second } = await aboutToLand({ "core.logAllRefUpdates": "always" });
  await land(TIP);
  expect(repo.git("reflog", "--format=%H", TIP).trim().split("\n")).toEqual([second, first]);
});
