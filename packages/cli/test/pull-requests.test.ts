import { appendFileSync, chmodSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cleanEnvironment, GH_FIELDS, GH_FLAGS, hasProgram, makeGitHub, makeProject, makeRepo } from "@aw/testkit";
import { execa } from "execa";
import { expect, test } from "vitest";

const task = (id, more = {}) => ({ id, run: `echo $AW_RUN_ID > ${id}`, ...more });
const separate = (...tasks) => ({ land: "separate", checks: ["true"], tasks });

function onGitHub() {
  const repo = makeRepo();
  const hub = makeGitHub(repo);
  const project = makeProject(undefined, { repo, env: { PATH: `${hub.bin}:${process.env.PATH}` } });
  async function pr(...flags) {
    const result = await project.json("pr", ...flags);
    const actions = Object.fromEntries(result.pull_requests?.map(({ branch, action }) => [branch, action]) ?? []);
    return { ...result, actions };
  }
  const pushed = () => hub.remote.git("branch", "--format=%(refname:short)").split("\n");
  const opened = (branch) => hub.read().prs.findLast(({ headRefName }) => headRefName === branch);
  return { ...project, hub, pr, pushed, opened };
}

test("five issues become five pull requests, each with only its own change, and their text stays text", async () => {
  const project = onGitHub();
  const issues = [1, 2, 3, 4, 5].map((number) => ({
    number,
    title: "--web $(touch owned) fixes #97 @everyone <img src=x>",
    body: "`touch owned`\nrun: touch owned\nFixes #99",
  }));
  project.agent("claude", 'cat > "fix-$AW_TASK_ID"; echo "@everyone closes #98"');
  project.write({ "issues.json": JSON.stringify(issues) });
  const imported = await project.aw("plan", "import", "issues.json");
  project.write({ "fixes.yaml": `${imported.stdout.replace(/^name: .*\n/m, "")}\nchecks: ["true"]\n` });
  expect(await project.json("run", "fixes.yaml")).toMatchObject({ state: "done" });
  expect((await project.pr("--dry-run")).pull_requests).toHaveLength(5);
  expect([project.pushed(), project.hub.read().prs]).toEqual([["main"], []]);

  expect(await project.pr()).toMatchObject({ exitCode: 0, ok: true });
  expect(project.pushed()).toHaveLength(6);
  for (const { number } of issues) {
    const branch = `aw/fixes-${number}`;
    expect(project.hub.remote.git("diff", "--name-only", "main", branch)).toBe(`fix-${number}`);
    expect(project.hub.remote.git("rev-list", "--count", `main..${branch}`)).toBe("1");
    const { body, ...pr } = project.opened(branch);
    expect(pr).toMatchObject({
      baseRefName: "main",
      title: expect.stringContaining("--web $(touch owned) fixes issue #97"),
    });
    expect(body.match(/fix-\d/g)).toEqual([`fix-${number}`]);
    expect(body).toMatch(/1 of 1 task completed.*Verified/);
    expect(body).not.toMatch(/@everyone|<img|#9\d/);
  }
  expect(existsSync(join(project.dir, "owned"))).toBe(false);
});

test("a second run updates each pull request, and keeps what people wrote in it", async () => {
  const project = onGitHub();
  await project.run(separate(task("a"), task("b", { depends_on: ["a"] })));
  await project.pr("--draft");
  expect(project.opened("aw/plan-b")).toMatchObject({ baseRefName: "aw/plan-a", isDraft: true });
  project.hub.change(({ prs }) => {
    prs[0].body = `Closes #1\r\n\r\n${prs[0].body}\n\nThanks`;
    prs.push({ ...prs[0], number: 3, body: "A stranger's", isCrossRepository: true });
  });

  const { branches } = await project.json("retry", "a");
  expect((await project.pr()).actions).toEqual({ "aw/plan-a": "update", "aw/plan-b": "update" });
  for (const { name, tip } of branches) expect(project.hub.remote.git("rev-parse", name)).toBe(tip);
  const [mine, , strangers] = project.hub.read().prs;
  expect(mine.body).toMatch(new RegExp(`^Closes #1.*${branches[0].tip.slice(0, 7)}.*Thanks$`, "s"));
  expect([mine.body.match(/Verified/g).length, strangers.body]).toEqual([1, "A stranger's"]);
});

test("someone else's commits are never pushed over, and the other branches go on", async () => {
  const project = onGitHub();
  await project.run(separate(task("a"), task("b", { depends_on: ["a"] }), task("c")));
  await project.pr();
  const colleague = makeRepo(null);
  colleague.git("pull", project.hub.remote.dir, "aw/plan-a");
  const theirs = colleague.commit({ theirs: "" });
  colleague.git("push", project.hub.remote.dir, "HEAD:aw/plan-a");
  await project.aw("retry", "a");

  const actions = { "aw/plan-a": "refused", "aw/plan-b": "refused", "aw/plan-c": "update" };
  expect(await project.pr()).toMatchObject({ exitCode: 1, actions });
  // A fetch would satisfy a lease that goes by the remote-tracking branch.
  project.git("fetch");
  expect(await project.pr()).toMatchObject({ exitCode: 1, actions });
  expect(project.hub.remote.git("rev-parse", "aw/plan-a")).toBe(theirs);
});

test("a merged or closed pull request is not opened again, and one stacked on a merged one goes to the trunk", async () => {
  const project = onGitHub();
  await project.run(separate(task("a"), task("b", { depends_on: ["a"] }), task("c")));
  await project.pr();
  project.hub.change(({ prs }) => {
    for (const pr of prs) pr.state = { "aw/plan-a": "MERGED", "aw/plan-c": "CLOSED" }[pr.headRefName] ?? pr.state;
  });
  project.hub.remote.git("branch", "-D", "aw/plan-a", "aw/plan-c");
  expect((await project.pr()).actions).toEqual({ "aw/plan-a": "merged", "aw/plan-b": "update", "aw/plan-c": "closed" });
  expect([project.pushed(), project.opened("aw/plan-b").baseRefName]).toEqual([["aw/plan-b", "main"], "main"]);
});

test("a board that lands together is one pull request, once it is finished, verified and on pushed commits", async () => {
  const project = onGitHub();
  project.commit({ private: "" });
  const run = await project.run({ tasks: [task("a"), task("b"), { id: "c", run: "false" }] });
  const inRun = await project.start(["pr"], { env: { ...project.env, AW_RUN_ID: "some-run" } });
  expect(inRun.stderr).toContain("a person's decision");
  expect((await project.pr()).refusals).toEqual([expect.stringMatching(/Not completed: c.*--partial/)]);
  expect((await project.pr("--partial")).refusals).toEqual([expect.stringMatching(/1 commit that origin\/main lacks/)]);
  expect(project.pushed()).toEqual(["main"]);

  project.git("push", "origin", "main");
  expect((await project.pr("--partial")).actions).toEqual({ "aw/plan": "open" });
  expect(project.opened("aw/plan")).toMatchObject({ title: "plan", body: expect.stringContaining("2 of 3 tasks") });
  appendFileSync(join(run.task("a").runs[0].dir, "output.log"), "!");
  expect((await project.pr("--partial")).refusals).toEqual(["The board does not verify."]);
});

test("final checks run on each branch, and one that fails them or waits holds back no other", async () => {
  const project = onGitHub();
  const tasks = [task("bad"), task("above", { depends_on: ["bad"] }), task("good"), { id: "gate", gate: "Go?" }];
  const run = await project.run({ ...separate(...tasks), concurrency: 1, final_checks: ["test ! -e bad"] });
  expect(run).toMatchObject({ exitCode: 1, final_checks: { state: "failed", broken_by: "bad" } });
  const actions = { "aw/plan-bad": "refused", "aw/plan-above": "refused", "aw/plan-good": "open" };
  expect(await project.pr()).toMatchObject({ exitCode: 1, actions });
  expect(project.opened("aw/plan-good").body).not.toMatch(/failed|`bad`/);
  expect((await project.json("merge", "--task", "bad")).merged).toBe(false);
  expect((await project.json("merge", "--task", "good")).merged).toBe(true);
});

test("the user's pre-push hook has its say, and a failure of gh is cured by running again", async () => {
  const project = onGitHub();
  await project.run(separate(task("a"), task("b"), { id: "failing", run: "false" }));
  project.write({ ".git/hooks/pre-push": "#!/bin/sh\necho a secret >&2; exit 1\n" });
  chmodSync(join(project.dir, ".git/hooks/pre-push"), 0o755);
  expect((await project.pr("--task", "a")).pull_requests).toMatchObject([
    { reason: expect.stringContaining("a secret") },
  ]);
  expect(project.pushed()).toEqual(["main"]);

  project.write({ ".git/hooks/pre-push": "#!/bin/sh\n" });
  project.hub.change((state) => Object.assign(state, { failing: "create" }));
  expect(await project.pr()).toMatchObject({
    exitCode: 1,
    actions: { "aw/plan-a": "refused", "aw/plan-b": "refused" },
  });
  project.hub.change((state) => Object.assign(state, { failing: null }));
  expect(await project.pr()).toMatchObject({ exitCode: 0, actions: { "aw/plan-a": "open", "aw/plan-b": "open" } });
  for (const flag of ["--remote", "--base", "--task"]) expect((await project.pr(flag, "nowhere")).exitCode).toBe(2);
});

test.each(["https://me:made-up@github.example/me/fork.git", "work:me/fork", "ssh://git@work:22/me/fork.git"])(
  "with several remotes, gh is told the one that was pushed to, without its credentials or alias: %s",
  async (url) => {
    const project = onGitHub();
    const ssh = '#!/bin/sh\n[ "$*" = "-G work" ] && echo hostname github.example\n';
    writeFileSync(join(project.hub.bin, "ssh"), ssh, { mode: 0o755 });
    project.git("remote", "add", "fork", url);
    project.git("config", `url.${project.hub.remote.dir}.insteadOf`, url);
    await project.run(separate(task("a")));
    await project.pr("--remote", "fork");
    expect(project.hub.read().calls.map(({ flags }) => flags.repo)).toEqual(Array(2).fill("github.example/me/fork"));
  },
);

test.skipIf(!hasProgram("gh"))("every flag and field that the stand-in takes is in gh's own manual", async () => {
  const env = { ...cleanEnvironment(), GH_NO_UPDATE_NOTIFIER: "1" };
  const gh = (...args) => execa("gh", args, { env, extendEnv: false, reject: false, all: true });
  for (const [command, flags] of Object.entries(GH_FLAGS)) {
    const { all: manual } = await gh("help", ...command.split(" "));
    for (const [name, type] of Object.entries(flags))
      expect(manual).toMatch(new RegExp(` --${name} ${type === "string" ? "\\S" : " "}`));
  }
  expect((await gh("pr", "list", "--json")).all.split(/\s+/)).toEqual(expect.arrayContaining(GH_FIELDS));
});
