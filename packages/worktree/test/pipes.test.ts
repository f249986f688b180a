// Git waits for ever when it opens a named pipe that has no writer, and a task can leave one under any name.
import { execFileSync } from "node:child_process";
import { existsSync, lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { cleanEnvironment, makeRepo, scratch } from "@aw/testkit";
import { captureCheckout, readBaseline } from "@aw/worktree";
import { expect, onTestFinished, test } from "vitest";
import { openRepo } from "./open.ts";

const sh = (cwd, script) => execFileSync("sh", ["-ec", script], { cwd, env: cleanEnvironment() });
const PIPES = "mkfifo -m 444 .gitignore .gitattributes .gitmodules";
const NESTED = `for git in nested/.git apart; do mkdir -p $git/objects $git/refs; mkfifo $git/HEAD; done
  mkdir linked; echo "gitdir: ../apart" > linked/.git`;

/** Each way in which `linked` can lead git to a pipe in the folder `$OUT`, which is outside the worktree. */
const WAYS_OUT = {
  "a .git file": 'mkfifo $OUT/HEAD; echo "gitdir: $OUT" > linked/.git',
  "a .git link": "mkfifo $OUT/HEAD; ln -s $OUT linked/.git",
  "a branch": 'echo "ref: refs/heads/a" > $OUT/HEAD; mkfifo $OUT/refs/heads/a; echo "gitdir: $OUT" > linked/.git',
  "a commondir": `mkfifo $OUT/packed-refs; mkdir linked/.git; echo $OUT > linked/.git/commondir
    echo "ref: refs/heads/a" > linked/.git/HEAD`,
};

/** Leaves such a repository in `cwd`. The function that it returns checks that nothing outside has changed. */
function leadOut(cwd, way = WAYS_OUT["a .git file"]) {
  const out = scratch();
  sh(cwd, `OUT=${out}; mkdir -p linked $OUT/objects $OUT/refs/heads; echo work > linked/file; ${way}`);
  // A git that still waits must not outlive a test that fails.
  onTestFinished(() => void sh(out, 'for pipe in $(find . -type p); do rm "$pipe" 3<>"$pipe"; done'));
  const look = () => readdirSync(out, { recursive: true }).map((path) => [path, lstatSync(join(out, path)).ctimeMs]);
  const before = look();
  return () => expect(look()).toEqual(before);
}

async function lease(repo = makeRepo({ a: "0" })) {
  const { pool, head } = await openRepo(repo);
  return { tree: head.tree, worktree: await pool.lease(head.tree) };
}

async function launch() {
  const [repo, env] = [makeRepo({ a: "0" }), cleanEnvironment()];
  const baseline = await readBaseline(repo.dir, env);
  const options = { env, scratch: scratch(), ref: "refs/aw/saved", message: "Save", write: () => undefined };
  return { dir: repo.dir, capture: () => captureCheckout(baseline, options) };
}

async function isNamedAsNested(way) {
  const { worktree, tree } = await lease();
  const isUntouched = leadOut(worktree.path, way);
  const snapshot = await worktree.snapshot(tree);
  expect(snapshot).toMatchObject({ nestedRepositories: ["linked"], changes: [{ path: "linked/file" }] });
  isUntouched();
}

const CASES = {
  async "a submodule"() {
    const repo = makeRepo();
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", "--quiet", makeRepo().dir, "lib");
    repo.git("commit", "-m", "Add it");
    const { worktree, tree } = await lease(repo);
    sh(worktree.path, `echo work > new; cd lib; ${PIPES}`);
    expect(await worktree.snapshot(tree)).toMatchObject({ changes: [{ path: "new" }], changedSubmodules: [] });
  },
  async "a nested repository"() {
    const { worktree, tree } = await lease();
    sh(worktree.path, `echo work > new; ${NESTED}`);
    expect(await worktree.snapshot(tree)).toMatchObject({ changes: [{ path: "new" }] });
  },
  async "what set-up made"() {
    const { worktree, tree } = await lease();
    sh(worktree.path, `mkdir made; cd made; touch file; ${PIPES}`);
    await worktree.kept.record("label", tree, [], []);
    expect(worktree.kept.paths).toEqual(["made/file"]);
  },
  async "a launched checkout"() {
    const { dir, capture } = await launch();
    sh(dir, `echo work > a; mkfifo .env; ${PIPES}; ${NESTED}`);
    expect(await capture()).toMatchObject({ paths: ["a"] });
    // Some password managers serve secrets that way.
    expect(existsSync(join(dir, ".env"))).toBe(true);
  },
  ...Object.fromEntries(
    Object.entries(WAYS_OUT).map(([name, way]) => [`outside, by ${name}`, () => isNamedAsNested(way)]),
  ),
  async "outside, from an ignored folder"() {
    const { worktree, tree } = await lease(makeRepo({ ".gitignore": "linked\n" }));
    const isUntouched = leadOut(worktree.path);
    expect(await worktree.snapshot(tree)).toMatchObject({ nestedRepositories: [], discarded: ["linked/"] });
    isUntouched();
  },
  async "outside, from what set-up made, with two gits waiting"() {
    const { worktree, tree } = await lease();
    const isUntouched = leadOut(worktree.path);
    await worktree.kept.record("label", tree, [], []);
    expect(worktree.kept.paths).toEqual(["linked"]);
    isUntouched();
  },
  async "outside, from a launched checkout"() {
    const { dir, capture } = await launch();
    const isUntouched = leadOut(dir);
    await expect(capture()).rejects.toThrow("linked is a git repository");
    expect(lstatSync(join(dir, "linked/.git")).isFile()).toBe(true);
    isUntouched();
  },
};

// They run at once, since each mostly waits.
test("a pipe that has the name of a file that git reads holds nothing up, wherever a task leaves it", async () => {
  const pending = new Set(Object.keys(CASES));
  const all = Promise.all(Object.entries(CASES).map(([name, run]) => run().finally(() => pending.delete(name))));
  await Promise.race([all, expect.poll(() => [...pending], { timeout: 30_000 }).toEqual([])]);
  await all;
});
