import { type ChildProcess, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import type { Readable } from "node:stream";
import { confine } from "../sandbox/confine.ts";
import { findProgram } from "./find-program.ts";
import type { ProcessRequest } from "./run.ts";
import { openStdio, type Pipes } from "./stdio.ts";

export interface Spawned {
  child: ChildProcess;
  streams: Record<"stdout" | "stderr", Readable>;
}

const cureFor = (program: string) =>
  /^[\w.-]+ /.test(program)
    ? "A list is one program and its arguments. For several commands, write them as text, joined by &&."
    : "Install it, or correct its name or PATH.";

/** Starts a program in a session of its own, with `mark` in its environment. Throws if it plainly cannot start. */
export function spawnMarked(request: ProcessRequest, mark: string): Spawned {
  const { argv, cwd, env, runId, sandbox } = request;
  const [name = "", ...args] = argv;
  if (!existsSync(cwd)) throw new Error(`The folder ${cwd} does not exist.`);
  const program = findProgram(name, env, cwd);
  if (!program) throw new Error(`${name}: not found or not executable. ${cureFor(name)}`);
  const plain = { program, args, env, cwd };
  const confined = sandbox ? confine(plain, sandbox, { onTerminal: request.terminal !== undefined }) : plain;
  const command = request.terminal?.(confined) ?? confined;
  // Outer marks are kept, so a run that itself runs aw still finds every descendant.
  const AW_SPAWN_IDS = (process.env.AW_SPAWN_IDS ?? "") + mark;
  const stdio = openStdio(request);
  let child: ChildProcess;
  let pipes: Pipes;
  try {
    child = spawn(command.program, command.args, {
      argv0: command === plain ? name : undefined,
      cwd,
      env: { ...command.env, AW_RUN_ID: runId, AW_SPAWN_IDS },
      detached: true,
      stdio: stdio.forChild,
    });
  } finally {
    pipes = stdio.handOver();
  }
  const streams = { stdout: pipes.stdout ?? child.stdout, stderr: pipes.stderr ?? child.stderr };
  return { child, streams: streams as Spawned["streams"] };
}
