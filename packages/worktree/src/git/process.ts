import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { GitError } from "./error.ts";
import { CutAtStart, restarting, wasCutAtStart } from "./restart.ts";

/** Where git runs, and with which environment. */
export interface GitContext {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  /** Ends git. */
  readonly signal?: AbortSignal;
}

// These override the user's configuration. Hooks and monitors would run programs on what a task wrote; the cache and
// sparse settings would hide its changes; git syncs neither loose objects nor refs by default; and it gives up on a ref
// after 100 ms, though a `git gc` or another board that waits for the disk holds a lock for longer. It also
// looks in a dozen places for a ref that is named like each object id, only to warn of it.
export const SETTINGS = [
  "core.hooksPath=/dev/null",
  "core.fsmonitor=false",
  "core.untrackedCache=false",
  "core.splitIndex=false",
  "core.ignoreStat=false",
  "core.trustCtime=true",
  "core.checkStat=default",
  "core.safecrlf=false",
  "core.quotePath=false",
  "core.warnAmbiguousRefs=false",
  "core.fsync=loose-object,reference",
  "core.fsyncMethod=fsync",
  "core.filesRefLockTimeout=10000",
  "core.packedRefsTimeout=10000",
  "reftable.lockTimeout=10000",
  "i18n.commitEncoding=UTF-8",
  "i18n.logOutputEncoding=UTF-8",
  "submodule.recurse=false",
].flatMap((setting) => ["-c", setting]);

// A hook or an alias that starts us has set these for its own repository, or for its own commands.
const INHERITED = new RegExp(
  "^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY|QUARANTINE_PATH|SHALLOW_FILE|GRAFT_FILE|" +
    "NAMESPACE|CONFIG|FLUSH|DIFF_OPTS|\\w+_PATHSPECS)$",
);

export function gitEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => !INHERITED.test(name))),
    LC_ALL: "C",
    GIT_OPTIONAL_LOCKS: "0",
    GIT_NO_REPLACE_OBJECTS: "1",
    GIT_TERMINAL_PROMPT: "0",
  };
}

/** Starts git. `ended` resolves with its exit code and error output. Call it within `restarting`. */
export function startGit({ cwd, env, signal }: GitContext, args: readonly string[]) {
  // Its own process group, so that Ctrl-C does not cut a ref update or a snapshot short.
  const child = spawn("git", [...SETTINGS, ...args], { cwd, env, signal, detached: true });
  let stderr = "";
  child.stderr.on("data", (chunk) => {
    stderr += chunk;
  });
  child.stdin.on("error", (error) => {
    stderr += `\n${error.message}`;
  });
  const ended = new Promise<{ code: number | null; stderr: string }>((resolve, reject) => {
    child.on("close", (code) =>
      wasCutAtStart(child) ? reject(new CutAtStart()) : resolve({ code, stderr: stderr.trim() }),
    );
    child.on("error", (error) => {
      reject(
        existsSync(cwd)
          ? new GitError("GIT_UNUSABLE", `git could not be started (${error.message}). Install it and put it on PATH.`)
          : new GitError("GIT_FAILED", `The folder ${cwd} is gone.`),
      );
    });
  });
  return { child, ended };
}

export function gitFailed(args: readonly string[], stderr: string): GitError {
  return new GitError("GIT_FAILED", `git ${args[0]} failed: ${stderr}`);
}

export interface GitResult {
  readonly code: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

/** The output of a git that succeeded. Throws for any other. */
export function outputOf(args: readonly string[], { code, stdout, stderr }: GitResult): string {
  if (code !== 0) throw gitFailed(args, stderr);
  return stdout;
}

/** Runs git to its end, whatever its exit code, and gives its output to `write`. */
export function streamGit(
  context: GitContext,
  args: readonly string[],
  write: (chunk: Buffer) => void,
  input?: string,
) {
  return restarting(async () => {
    const { child, ended } = startGit(context, args);
    child.stdout.on("data", write);
    child.stdin.end(input);
    const ending = await ended;
    // What a git that was killed has printed is no answer, not even an empty one.
    if (ending.code === null) throw gitFailed(args, "It was killed.");
    return ending;
  });
}

/** Runs git to its end, whatever its exit code. */
export async function tryGit(context: GitContext, args: readonly string[], input?: string): Promise<GitResult> {
  const chunks: Buffer[] = [];
  const ending = await streamGit(context, args, (chunk) => chunks.push(chunk), input);
  return { ...ending, stdout: Buffer.concat(chunks).toString() };
}

/** Runs git and returns its output; throws unless it succeeds. */
export async function git(context: GitContext, args: readonly string[], input?: string): Promise<string> {
  return outputOf(args, await tryGit(context, args, input));
}

/** The fields of `-z` output. */
export const fields = (output: string): string[] => output.split("\0").filter(Boolean);
