import { spawn } from "node:child_process";
import { once } from "node:events";
import { boardSession, terminalOf } from "@aw/engine/live";
import { InputError, type Reading } from "@aw/engine/status";
import { EXIT } from "../exit.ts";
import { printJson } from "../print/terminal.ts";
import { runOrBoardCalled, type TargetFlags } from "../targets/run-target.ts";
import { logs } from "./logs.ts";

export async function attach(name: string | undefined, flags: TargetFlags): Promise<number> {
  const target = await runOrBoardCalled(name, flags);
  const session = await ("run" in target ? terminalOf(target) : shownBoard(target));
  if (flags.json) {
    printJson({ attach: session?.attachArgv ?? null });
    return EXIT.done;
  }
  if (!session) return logs(name, { ...flags, follow: true });
  if (!process.stdin.isTTY) {
    throw new InputError("REFUSED", 'Attaching needs a terminal. "aw status RUN --capture 40" prints a run\'s screen.');
  }
  const [program = "", ...args] = session.attachArgv;
  // With $TMUX set, tmux refuses to show one server inside another.
  const [code] = await once(
    spawn(program, args, { stdio: "inherit", env: { ...process.env, TMUX: undefined } }),
    "exit",
  );
  return code === 0 ? EXIT.done : EXIT.failed;
}

async function shownBoard({ project, places }: Reading) {
  try {
    const session = boardSession(project, places.name);
    return (await session.panes()).length > 0 ? session : undefined;
  } catch (error) {
    // There is no tmux, so the board cannot be in it.
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
