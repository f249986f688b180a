import { InputError } from "@aw/engine/input";
import { handIn, type Intent, readInbox } from "@aw/runner/live";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { messageLine } from "../print/live.ts";
import { print, printJson } from "../print/terminal.ts";
import { userName } from "../process/user.ts";
import type { TargetFlags } from "../targets/run-target.ts";

interface SayFlags extends TargetFlags {
  readonly run?: string;
}

export const progress = (content: string, flags: SayFlags) => say({ kind: "progress", content }, flags);

export const done = (content: string | undefined, flags: SayFlags) =>
  say({ kind: "task_complete", content: content ?? "" }, flags);

export const ack = (id: string, flags: SayFlags & { reject?: boolean; note?: string }) =>
  say(
    { kind: "ack", correlation_id: id, state: flags.reject ? "rejected" : "applied", content: flags.note ?? "" },
    flags,
  );

export function inbox({ json }: Flags): number {
  const messages = readInbox(ownMailbox('"aw message watch RUN" shows a run\'s messages from outside.').inbox);
  if (json) printJson({ messages });
  else print(...(messages.length > 0 ? messages.map(messageLine) : ["No steer is waiting."]));
  return EXIT.done;
}

async function say(intent: Intent, flags: SayFlags): Promise<number> {
  if (flags.run === undefined) await handIn(ownMailbox("Name one with --run."), intent);
  else {
    const [{ runCalled }, { sendTo }] = await Promise.all([
      import("../targets/run-target.ts"),
      import("@aw/engine/live"),
    ]);
    await sendTo(await runCalled(flags.run, flags), intent, userName());
  }
  if (flags.json) printJson({ recorded: true, ...intent });
  return EXIT.done;
}

function ownMailbox(cure: string): { inbox: string; outbox: string } {
  const { AW_INBOX: inbox, AW_OUTBOX: outbox } = process.env;
  if (inbox && outbox) return { inbox, outbox };
  throw new InputError("INVALID_ARGUMENT", `This was not started from inside an agent's run. ${cure}`);
}
