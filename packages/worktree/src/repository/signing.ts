import { GitError } from "../git/error.ts";
import { startGit } from "../git/process.ts";
import { restarting } from "../git/restart.ts";
import type { Commit } from "./objects.ts";
import type { Repository } from "./repository.ts";
import { isOn } from "./settings.ts";

/** Time enough to touch a hardware key, or to answer a password manager. */
const PATIENCE_MS = 60_000;

/** Whether the user has git sign their commits. */
export const signsCommits = ({ settings }: Repository): boolean => isOn(settings.get("commit.gpgsign"));

/**
 * Writes a commit that is meant for a branch, signed if the user's own are. Git does the signing, so every format,
 * program and setting that it knows applies.
 */
export async function writeBranchCommit(repository: Repository, commit: Omit<Commit, "id">): Promise<Commit> {
  if (!signsCommits(repository)) return await repository.objects.writeCommit(commit);
  return await restarting(() => sign(repository, commit));
}

async function sign(repository: Repository, { tree, parents, message }: Omit<Commit, "id">): Promise<Commit> {
  const args = ["-c", "i18n.commitEncoding=UTF-8", "commit-tree", "-S", ...parents.flatMap((id) => ["-p", id]), tree];
  const { child, ended } = startGit({ ...repository.context, env: signingEnvironment(repository) }, args);
  child.stdin.end(message);
  // The signing program is in git's process group.
  const timer = setTimeout(() => child.pid && process.kill(-child.pid, "SIGKILL"), PATIENCE_MS);
  for (const event of ["exit", "error"]) child.on(event, () => clearTimeout(timer));
  const [output, { code, stderr }] = await Promise.all([child.stdout.toArray(), ended]);
  if (code === 0) return { id: Buffer.concat(output).toString().trim(), tree, parents, message };
  throw signingFailed(repository, code === null ? `The signer gave no answer in ${PATIENCE_MS / 1000} s.` : stderr);
}

/** Throws, with the cure, if commits are to be signed and cannot be. The trial commit is under no ref. */
export async function requireSigner(repository: Repository, { tree }: Commit): Promise<void> {
  if (signsCommits(repository)) await writeBranchCommit(repository, { tree, parents: [], message: "Try the key\n" });
}

function signingEnvironment({ context: { env }, settings, identity }: Repository): NodeJS.ProcessEnv {
  // Without `user.signingkey`, the committer decides which key is used.
  const committer = (field: "name" | "email") =>
    settings.get(`committer.${field}`) || settings.get(`user.${field}`) || identity[field];
  return {
    GIT_COMMITTER_NAME: committer("name"),
    GIT_COMMITTER_EMAIL: committer("email"),
    ...env,
    GIT_AUTHOR_NAME: identity.name,
    GIT_AUTHOR_EMAIL: identity.email,
    // A prompt on the terminal would be drawn over, and a run must not wait for a person who has left.
    GPG_TTY: undefined,
  };
}

function signingFailed({ settings }: Repository, said: string): GitError {
  const unlock = settings.get("gpg.format") === "ssh" ? "ssh-add" : "echo | gpg --clearsign";
  const cure = `aw asks for no passphrase. Unlock the key with "${unlock}", or correct user.signingkey, and try again.`;
  return new GitError("SIGNING_FAILED", `commit.gpgsign is set, and git could not sign a commit:\n${said}\n${cure}`);
}
