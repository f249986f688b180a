import { watchBoard, watchRun } from "@aw/engine/live";
import { EXIT } from "../exit.ts";
import { patienceOf } from "../input/time-flag.ts";
import { messageLine } from "../print/live.ts";
import { print, printJson } from "../print/terminal.ts";
import { runOrBoardCalled, type TargetFlags } from "../targets/run-target.ts";

interface WatchFlags extends TargetFlags {
  readonly after: number;
  readonly timeout?: string;
  readonly follow?: boolean;
}

export async function watch(name: string | undefined, flags: WatchFlags): Promise<number> {
  const deadline = patienceOf(flags.timeout);
  const target = await runOrBoardCalled(name, flags);
  for (let after = flags.after; ; ) {
    const seen = await ("run" in target ? watchRun(target, after, deadline) : watchBoard(target, after, deadline));
    const { messages, over } = seen;
    if (flags.json && !flags.follow) printJson(seen);
    else for (const message of messages) flags.json ? printJson(message) : print(messageLine(message));
    if (over || (!flags.follow && messages.length > 0)) return EXIT.done;
    if (deadline?.aborted) return EXIT.timeout;
    after = seen.cursor;
  }
}
