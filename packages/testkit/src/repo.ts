import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { scratch, writeFiles } from "./scratch.ts";

/** An environment with a throw-away home, no keys and no git identity. */
export function cleanEnvironment(home = scratch()) {
  return { PATH: process.env.PATH, HOME: home, LANG: "C.UTF-8", GIT_CONFIG_NOSYSTEM: "1" };
}

/** A real repository on `main`, with `files` as its first commit. With `null` it has no commit. */
export function makeRepo(files = { "README.md": "hello\n" }, { dir = join(scratch(), "repo"), init = [] } = {}) {
  mkdirSync(dir, { recursive: true });
  const env = cleanEnvironment();
  const settings = [
    "user.name=Test",
    "user.email=test@example.com",
    "protocol.file.allow=always",
    "core.quotePath=false",
  ];
  const git = (...args) =>
    execFileSync("git", [...settings.flatMap((setting) => ["-c", setting]), ...args], {
      cwd: dir,
      env,
      encoding: "utf8",
      stdio: "pipe",
      maxBuffer: 2 ** 28,
    }).trimEnd();
  const write = (changed) => writeFiles(dir, changed);
  const commit = (changed, message = "Change") => {
    write(changed);
    git("add", "--force", "--", ...Object.keys(changed));
    git("commit", "--quiet", "--message", message);
    return git("rev-parse", "HEAD");
  };
  git("init", "--quiet", "--initial-branch", "main", ...init);
  if (files) commit(files, "Start");
  return { dir, git, write, commit };
}
