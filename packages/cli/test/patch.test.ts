import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { makeProject, runFile, scratch, writeFiles } from "@aw/testkit";
import { expect, test } from "vitest";

const LONG = Array.from({ length: 40 }, (_, n) => `line ${n}\n`).join("");

test("patch.diff, applied to the base, gives the recorded tree", async () => {
  const files = {
    "old name.txt": LONG,
    "run.sh": "echo\n",
    "image.bin": Buffer.from([0, 1, 2, 255]),
    gone: "x\n",
    "to-link": "file\n",
    "to-folder": "y\n",
  };
  const project = makeProject(files);
  for (const setting of [
    ["diff.noprefix", "true"],
    ["color.ui", "always"],
  ])
    project.git("config", ...setting);
  const script = String.raw`
    mv "old name.txt" "nouveau née 日本.txt"; echo more >> "nouveau née 日本.txt"; chmod +x run.sh; rm gone
    printf '\000\377\376' >> image.bin; head -c 70000 /dev/urandom > new.bin; : > empty
    ln -s ../outside link; rm to-link; ln -s run.sh to-link; rm to-folder; mkdir to-folder; echo z > to-folder/z
    printf 'crlf\r\nlatin \351 no newline' > 'quote"tab	.txt'`;
  const [run] = (await project.run({ tasks: [{ id: "a", run: script }] })).task("a").runs;
  expect(runFile(run, "patch.diff")).toMatch(
    /^(?=.*rename to nouveau)(?=.*GIT binary patch)(?=.*new mode 100755)(?=.*mode 120000)/s,
  );

  // In a clone that has only the base, so that git cannot take the result from its own objects.
  const clone = join(scratch(), "clone");
  project.git("clone", "--quiet", "--no-local", "--single-branch", ".", clone);
  project.git("-C", clone, "apply", "--index", join(run.dir, "patch.diff"));
  const { snapshot, base } = JSON.parse(runFile(run, "outcome.json"));
  expect(project.git("-C", clone, "rev-parse", "HEAD")).toBe(base);
  expect(project.git("-C", clone, "write-tree")).toBe(snapshot.tree);
});

test("a diff that cannot be taken fails the run, and nothing lands", async () => {
  const bin = scratch();
  const git = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
  writeFiles(bin, {
    git: `#!/bin/sh\ncase "$*" in *diff-tree*--binary*) echo "fatal: out of memory" >&2; exit 128;; esac\nexec ${git} "$@"\n`,
  });
  const project = makeProject(undefined, { env: { PATH: `${bin}:${process.env.PATH}` } });
  const result = await project.run({ tasks: [{ id: "a", run: "echo a > a" }] });
  expect(result.exitCode).toBe(1);
  expect(result.task("a")).toMatchObject({
    commit: null,
    error: { code: "WORKTREE_FAILED", message: expect.stringContaining("out of memory") },
  });
  expect((await project.aw("verify")).exitCode).toBe(0);
});
