import { execFile } from "node:child_process";
import { findProgram } from "../process/find-program.ts";
import { ISOLATION } from "./bubblewrap.ts";
import type { Sandbox } from "./sandbox.ts";
import { SANDBOX_EXEC, SEATBELT_PROBE } from "./seatbelt.ts";

/** Which sandbox this machine offers. */
export interface SandboxSupport {
  level: Sandbox["level"] | "none";
  /** Why there is none, and the cure. */
  reason?: string;
  /** The trial could not start, or was killed. There may well be a sandbox, so this is no reason to go without. */
  isUnsure?: boolean;
}

const PROBE_TIMEOUT_MS = 30_000;

/** Finds the sandbox by running a command in it: an installed `bwrap` may be denied its namespaces. */
export async function detectSandbox(env: NodeJS.ProcessEnv): Promise<SandboxSupport> {
  if (process.platform === "darwin") {
    const cure = "Seatbelt cannot be nested: run outside any other sandbox.";
    return probe("seatbelt", SANDBOX_EXEC, ["-p", SEATBELT_PROBE.join("\n")], cure);
  }
  const bwrap = findProgram("bwrap", env);
  if (!bwrap) {
    return { level: "none", reason: "bwrap is not on PATH. Install bubblewrap, for example `apt install bubblewrap`." };
  }
  const cure =
    "Allow unprivileged user namespaces: an AppArmor profile for bwrap on Ubuntu, or a less confined container.";
  return probe("bubblewrap", bwrap, ISOLATION, cure);
}

function probe(level: Sandbox["level"], program: string, args: string[], cure: string): Promise<SandboxSupport> {
  return new Promise((done) => {
    const options = { cwd: "/", env: {}, timeout: PROBE_TIMEOUT_MS };
    execFile(program, [...args, "--", "/bin/sh", "-c", ":"], options, (error, _stdout, stderr) => {
      const cause = stderr.trim() || `exit ${error?.code ?? error?.signal}`;
      if (!error) return done({ level });
      if (typeof error.code === "number")
        return done({ level: "none", reason: `${program} does not work here (${cause}). ${cure}` });
      done({ level: "none", reason: `${program} could not be tried (${cause}).`, isUnsure: true });
    });
  });
}
