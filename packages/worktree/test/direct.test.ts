import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { campaign, cleanEnvironment, makeRepo, scratch, seeded, writeFiles } from "@aw/testkit";
import { locateRepository, Repository, WorktreePool } from "@aw/worktree";
import { expect, onTestFinished, test } from "vitest";
import { convertingPatterns, couldMatch, ignorePatterns } from "../src/direct/patterns.ts";

// The setting changes nothing for git, and leaves every snapshot to it.
const GIT_ONLY = { GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: "core.sharedRepository", GIT_CONFIG_VALUE_0: "false" };
const START = {
  a: "0\n",
  "a.b": "0\n",
  "d/a": "0\n",
  "d/e/f.txt": "0\n",
  "d-": "0\n",
  "é/😀": "0\n",
  "é/\uFFFC": "0\n",
};
const PLAIN = ["a", "a.b", "d/a", "d/e/f.txt", "d/n.up", "d0", "x.tmp", "out/o.txt", "d/e/g.id", "c d/-x", "d/e"];
const ODD = [
  "A",
  "D/a",
  "é/n",
  "d/.gitignore",
  ".gitattributes",
  "d/.git/HEAD",
  "held/x",
  "deps/n",
  ".github/w",
  "a/b",
];
const CONTENTS = ["1\n", "2\n", "3\n", "", "low\r\n", "$Id: x $\n", "\0\xff", "*.txt\n", "a filter=up\n"];
const UPPER = { "filter.up.clean": "tr a-z A-Z", "filter.up.smudge": "cat" };

/** The first rounds: each meets one rule of some repository, with nothing else that would call for git. */
const PROBES = [
  ...["d/n.up", "d/e/g.id", "x.tmp", "d0", "out/o.txt", "c d/-x"].map((path) => ({ [path]: "low $Id: x $\n" })),
  { "d/e/f.txt": "low\r\n" },
];

const REPOSITORIES = {
  "no rules": {},
  "SHA-256": { init: ["--object-format=sha256"] },
  "ignore files": {
    files: { ".gitignore": "\uFEFF*.t[lm]p \r\n!keep\n", "d/.gitignore": "/n.*\n" },
    info: { exclude: "out/\n" },
    home: { ".config/git/ignore": "d0\n" },
  },
  "attributes in the tree": {
    files: { ".gitattributes": "* text=auto\n*.up filter=up\n", "d/e/.gitattributes": "[attr]no -x\n*.id ident\n" },
    settings: UPPER,
  },
  "attributes outside it": {
    info: { attributes: "x.tmp filter=up\n" },
    home: { mine: "[attr]stamped ident\n*.id stamped\n*.txt text\nd0 eol=crlf\n", hidden: "c?d\n" },
    settings: { ...UPPER, "core.attributesFile": "~/mine", "core.excludesFile": "~/hidden" },
  },
  "autocrlf and ignoreCase": { settings: { "core.autocrlf": "input", "core.ignoreCase": "true" } },
};

async function sideOf(repo, env) {
  const repository = await Repository.open(await locateRepository(repo.dir, env), { env, scratch: scratch() });
  onTestFinished(() => repository[Symbol.asyncDispose]());
  return { repository, pool: new WorktreePool(repository, scratch()) };
}

async function open({ files, init, info = {}, home = {}, settings = {} }) {
  const repo = makeRepo({ ...START, ...files }, { init });
  const [env, trace] = [cleanEnvironment(), join(scratch(), "trace")];
  writeFiles(join(repo.dir, ".git/info"), info);
  writeFiles(env.HOME, home);
  for (const setting of Object.entries(settings)) repo.git("config", ...setting);
  const sides = [await sideOf(repo, { ...env, GIT_TRACE: trace }), await sideOf(repo, { ...env, ...GIT_ONLY })];
  const head = await sides[0].repository.objects.readCommit("HEAD");
  return { repo, sides, head, timesGitRan: () => fs.readFileSync(trace, "utf8").split("git write-tree").length - 1 };
}

function clear(root, path) {
  const isInTheWay = (above) => fs.lstatSync(join(root, above), { throwIfNoEntry: false })?.isDirectory() === false;
  const blocker = [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index)).find(isInTheWay);
  fs.rmSync(join(root, blocker ?? path), { recursive: true, force: true });
  fs.mkdirSync(dirname(join(root, path)), { recursive: true });
  return join(root, path);
}

function randomEdit(random) {
  const [path, content] = [random.pick(random.next() < 0.85 ? PLAIN : ODD), random.pick(CONTENTS)];
  const mode = random.pick([0o755, 0o755, 0o644, 0o600]);
  const write = (root) => fs.writeFileSync(clear(root, path), content, "latin1");
  const ifFile = (act) => (root) => {
    const file = join(root, path);
    if (fs.existsSync(file) && fs.lstatSync(file).isFile()) act(file);
  };
  // An edit of the same size is the one that an index could miss.
  const rewrite = ifFile((file) => {
    const { size } = fs.statSync(file);
    fs.writeFileSync(file, content.padEnd(size, "z").slice(0, size), "latin1");
  });
  const usual = [write, write, write, rewrite, ifFile(fs.rmSync), ifFile((file) => fs.chmodSync(file, mode))];
  const link = (root) => fs.symlinkSync("nowhere", clear(root, path));
  const rare = [
    link,
    link,
    (root) => fs.mkdirSync(clear(root, path)),
    (root) => execFileSync("mkfifo", [clear(root, path)]),
  ];
  return random.pick(random.next() < 0.88 ? usual : rare);
}

function describe(root) {
  const paths = fs.readdirSync(root, { recursive: true }).filter((path) => !/^\.git(\/|$)/.test(path));
  return paths.sort().map((path) => {
    const stat = fs.lstatSync(join(root, path));
    return [path, stat.mode, stat.isFile() && fs.readFileSync(join(root, path), "latin1")];
  });
}

const gitIn = (cwd, ...args) => execFileSync("git", args, { cwd, env: cleanEnvironment(), encoding: "utf8" });

test.each(Object.entries(REPOSITORIES))("a snapshot without git is the one that git takes: %s", async (name, kind) => {
  const { repo, sides, head, timesGitRan } = await open(kind);
  const [random, rounds] = [seeded(name.length), campaign(25, 300)];
  let tree = head.tree;
  for (let round = 0; round < rounds; round++) {
    const probe = PROBES[round] && [(root) => writeFiles(root, PROBES[round])];
    const edits = probe ?? Array.from({ length: random.int(4) }, () => randomEdit(random));
    const results = [];
    for (const { pool } of sides) {
      using worktree = await pool.lease(tree);
      if (round === 0) {
        writeFiles(worktree.path, { "deps/one": "1" });
        await worktree.kept.record("label", tree, ["deps"], []);
      }
      await worktree.open(head.id);
      for (const edit of edits) edit(worktree.path);
      const snapshot = await worktree.snapshot(tree, ["held", "deps"]);
      await worktree.open(head.id);
      // The first side must have written every object itself.
      const stored = repo.git("ls-tree", "-r", "--long", snapshot.tree);
      results.push({ snapshot, stored, files: describe(worktree.path), index: gitIn(worktree.path, "ls-files", "-s") });
    }
    expect(results[0], `round ${round}`).toEqual(results[1]);
    // Once the rules have changed, git's own answer for an untouched file depends on the second in which it is asked.
    const changesRules = results[0].snapshot.changes.some(({ path }) => path.endsWith(".gitattributes"));
    if (changesRules || random.next() < 0.1)
      for (const { pool } of sides) (await pool.lease(head.tree))[Symbol.dispose]();
    tree = changesRules || random.next() < 0.1 ? head.tree : results[0].snapshot.tree;
  }
  expect(repo.git("fsck", "--strict", "--no-dangling")).toBe("");
  expect(timesGitRan()).toBeGreaterThan(0);
  expect(timesGitRan()).toBeLessThan(rounds * 0.8);
});

// Git, which compares whole seconds, can miss these.
test("quick rewrites that keep a file's size and time are seen, with no git process", async () => {
  const { sides, head, repo, timesGitRan } = await open({});
  let tree = head.tree;
  for (let round = 1; round < 30; round++) {
    using worktree = await sides[0].pool.lease(tree);
    fs.writeFileSync(join(worktree.path, "a"), `${round % 10}\n`);
    fs.utimesSync(join(worktree.path, "a"), 1000, 1000);
    const snapshot = await worktree.snapshot(tree);
    expect(snapshot.changes).toEqual([{ path: "a", kind: "modified" }]);
    tree = snapshot.tree;
  }
  expect([repo.git("show", `${tree}:a`), timesGitRan()]).toEqual(["9", 0]);
});

test("a large tree is recorded without git while its worktree is new, and by git from then on", async () => {
  const files = Object.fromEntries(Array.from({ length: 2000 }, (_, n) => [`many/${n}`, `${n}`]));
  const { sides, head, timesGitRan } = await open({ files });
  const worktrees = await Promise.all(sides.map(({ pool }) => pool.lease(head.tree)));
  // However coarse the file system's clock is, no file is then too young for its times to be trusted.
  const later = new Date(Date.now() + 1000);
  fs.utimesSync(join(worktrees[0].slot, "index"), later, later);
  async function recorded(base, edits) {
    for (const { path } of worktrees) writeFiles(path, edits);
    const [own, gits] = await Promise.all(worktrees.map((worktree) => worktree.snapshot(base)));
    expect(own).toEqual(gits);
    return own.tree;
  }
  await recorded(head.tree, { "many/7": "seven", added: "new" });
  expect(timesGitRan()).toBe(0);
  for (const worktree of worktrees) await worktree.reset(head.tree);
  await recorded(head.tree, { "many/8": "eight" });
  expect(timesGitRan()).toBe(1);
});

test("whatever git ignores, or gives an attribute, is taken for a possible match", () => {
  const [repo, random] = [makeRepo(), seeded(3)];
  const some = (parts, most) => Array.from({ length: 1 + random.int(most) }, () => random.pick(parts));
  const letters = ["a", "B", ".c", "-", "[", "]", " ", "!", "#"];
  const signs = ["a", "B", ".c", "*", "*", "**", "?", "/", "/", "[aB]", "[!a]", "[a-c]", "[]a]", "[/a]", "[[:alpha:]]"];
  const paths = Array.from({ length: 300 }, () =>
    some([0], 3)
      .map(() => some(letters, 2).join(""))
      .join("/"),
  );
  const ask = (...args) => {
    const options = { cwd: repo.dir, env: cleanEnvironment(), input: `${paths.join("\0")}\0`, encoding: "utf8" };
    return spawnSync("git", ["-c", "core.ignoreCase=true", ...args, "--stdin", "-z"], options).stdout.split("\0");
  };
  let matched = 0;
  for (let round = 0; round < campaign(60, 1000); round++) {
    const line = some([...signs, ...signs, ...letters, "\\", "\\ ", '"', "\r", "\t"], 4).join("");
    repo.write({ ".gitignore": `${line}\n`, ".gitattributes": `${line} ident\n` });
    const stamped = ask("check-attr", "ident").filter((_, at, all) => at % 3 === 0 && all[at + 2] === "set");
    const cases = [
      [ask("check-ignore").filter(Boolean), ignorePatterns(`${line}\n`)],
      [stamped, convertingPatterns(`${line} ident\n`)],
    ];
    for (const [byGit, patterns] of cases) {
      expect(
        byGit.filter((path) => !patterns.some((pattern) => couldMatch(pattern)(path))),
        line,
      ).toEqual([]);
      matched += byGit.length;
    }
  }
  expect(matched).toBeGreaterThan(500);
});

const TAMPERING = [
  "true",
  "git status && git checkout -qb mine && git commit -qm mine --allow-empty",
  "mkdir .git/hooks",
  "touch .git/objects/info/more",
  "sed s/gpgsign/gpgsigx/ .git/config > ../config && cat ../config > .git/config",
  "rm .git/packed-refs",
  "chmod 700 .git/refs",
  "rm .git/HEAD && ln -s ../../outside .git/HEAD",
  "rm .git/index && ln ../outside .git/index",
  "rm -rf ../moved && mv .git ../moved && ln -s ../moved .git",
  "head -c 9999 /dev/zero >> .git/index",
];

test("whatever a task did to its git directory, the next one gets it as new", async () => {
  const { sides, head } = await open({});
  let asNew = null;
  for (const command of [...TAMPERING, "true"]) {
    using worktree = await sides[0].pool.lease(head.tree);
    if (!asNew) fs.writeFileSync(join(worktree.slot, "outside"), "untouched");
    await worktree.open(head.id);
    const gitDir = join(worktree.path, ".git");
    const found = [fs.lstatSync(gitDir).mode, describe(gitDir).filter(([path]) => path !== "index")];
    asNew ??= found;
    expect(found).toEqual(asNew);
    expect(gitIn(worktree.path, "status", "--porcelain")).toBe("");
    expect(fs.readFileSync(join(worktree.slot, "outside"), "utf8")).toBe("untouched");
    execFileSync("sh", ["-ec", command], { cwd: worktree.path, env: cleanEnvironment() });
    await worktree.snapshot(head.tree);
  }
});
