import { realpathSync, statSync } from "node:fs";
import { childEnvironment } from "../../process/environment.ts";
import { findProgram } from "../../process/find-program.ts";
import { runProcess } from "../../process/run.ts";
import type { Job } from "../adapter.ts";

const SLIM_SINCE = "2.1.88";
const TIMEOUT_MS = 10_000;

const versions = new Map<string, Promise<string | undefined>>();

async function askVersion({ program, hostEnv, runId }: Job) {
  const env = childEnvironment(hostEnv);
  const { stdout } = await runProcess({ argv: [...program, "--version"], cwd: "/", env, runId, timeoutMs: TIMEOUT_MS });
  return stdout.match(/^\d+\.\d+\.\d+/)?.[0];
}

/** Why this claude cannot take a slim prompt, if it cannot. Each installed file is asked once. */
export async function slimObstacle(job: Job): Promise<string | undefined> {
  const file = findProgram(job.program[0] ?? "", job.hostEnv);
  const key = JSON.stringify([job.program, file && realpathSync(file), file && statSync(file).mtimeMs]);
  if (!versions.has(key)) versions.set(key, askVersion(job));
  const version = await versions.get(key);
  if (!version) return "claude did not report its version";
  const isOld = version.localeCompare(SLIM_SINCE, "en", { numeric: true }) < 0;
  return isOld ? `claude ${version} is older than ${SLIM_SINCE}` : undefined;
}
