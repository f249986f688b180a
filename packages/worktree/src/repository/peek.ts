import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gitDirOf, targetOf } from "../git/pointers.ts";
import { gitEnvironment, tryGit } from "../git/process.ts";
import { looseRef } from "./branches.ts";
import type { Location } from "./location.ts";

// These read git's files where they can, since starting git would be a tenth of what `aw status` takes.

const hasTables = ({ commonDir }: Location) => existsSync(join(commonDir, "reftable"));

async function ask({ root }: Location, env: NodeJS.ProcessEnv, args: readonly string[]): Promise<string | undefined> {
  return (await tryGit({ cwd: root, env: gitEnvironment(env) }, args)).stdout.trim() || undefined;
}

/** What the ref of this full name is at. Undefined if there is none. */
export async function peekRef(location: Location, env: NodeJS.ProcessEnv, ref: string): Promise<string | undefined> {
  if (hasTables(location)) return await ask(location, env, ["rev-parse", "--verify", "--quiet", ref]);
  return looseRef(location.commonDir, ref) ?? packedRef(join(location.commonDir, "packed-refs"), ref);
}

function packedRef(file: string, ref: string): string | undefined {
  const packed = existsSync(file) ? readFileSync(file) : undefined;
  const end = packed?.indexOf(` ${ref}\n`) ?? -1;
  return end < 0 ? undefined : packed?.toString("latin1", packed.lastIndexOf("\n", end) + 1, end);
}

/** The full name of the branch that the checkout is on. Undefined if its HEAD is detached. */
export async function currentBranchRef(location: Location, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const head = `${gitDirOf(join(location.root, ".git"))}/HEAD`;
  if (hasTables(location) || !existsSync(head)) return await ask(location, env, ["symbolic-ref", "--quiet", "HEAD"]);
  return targetOf(head);
}
