import { cleanEnvironment, makeRepo, scratch, writeFiles } from "@aw/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { Launcher } from "../src/git/launcher.ts";
import { tryGit } from "../src/git/process.ts";
import { GitSession } from "../src/git/session.ts";

/** A repository whose git runs `before` first, the first `times` that it is started. */
function disturbed(before, times = 1) {
  const [repo, bin, env] = [makeRepo({ file: "text\n" }), scratch(), cleanEnvironment()];
  const script = `#!/bin/sh
    echo >> ${bin}/starts
    if [ $(wc -l < ${bin}/starts) -le ${times} ]; then ${before}; exit; fi
    PATH='${env.PATH}' exec git "$@"`;
  writeFiles(bin, { git: script });
  return { head: repo.git("rev-parse", "HEAD"), cwd: repo.dir, env: { ...env, PATH: `${bin}:${env.PATH}` } };
}

const alone = async (context) => (await tryGit(context, ["rev-parse", "HEAD"])).stdout.trim();

function inSession(context) {
  const session = new GitSession(context, ["cat-file", "--batch-check=%(objectname)"]);
  onTestFinished(() => session.close());
  return session.askUntil("HEAD\n", "\n");
}

async function fromShell(context) {
  const launcher = new Launcher(context.env);
  onTestFinished(() => launcher.close());
  return (await launcher.git(context, ["rev-parse", "HEAD"])).stdout.trim();
}

describe.each([
  ["by itself", alone, "$$"],
  ["in a session", inSession, "$$"],
  ["from a shell", fromShell, "$PPID"],
])("git that is run %s", (_, readHead, spawned) => {
  test.each(["INT", "HUP", "TERM"])("is started again if SIG%s meets its start", async (signal) => {
    const context = disturbed(`kill -${signal} ${spawned}`);
    expect(await readHead(context)).toBe(context.head);
  });

  test("is started again only once", async () => {
    await expect(readHead(disturbed(`kill -INT ${spawned}`, 2))).rejects.toThrow("killed before it answered");
  });

  test.each(["kill -KILL $$", "printf half; kill -TERM $$"])("gives no answer after `%s`", async (killing) => {
    await expect(readHead(disturbed(killing))).rejects.toMatchObject({ code: "GIT_FAILED" });
  });
});

test("nor does any other program that is run from a shell answer once it is killed", async () => {
  const launcher = new Launcher(cleanEnvironment());
  onTestFinished(() => launcher.close());
  await expect(launcher.run({ cwd: scratch() }, ["sh", "-c", "kill -KILL $$"])).rejects.toThrow("sh was killed");
});
