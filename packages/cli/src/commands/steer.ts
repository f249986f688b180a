import { sendTo, untilAnswered } from "@aw/engine/live";
import type { Sent } from "@aw/runner/live";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { deadlineOf } from "../input/time-flag.ts";
import { oneLine, print, printJson } from "../print/terminal.ts";
import { userName } from "../process/user.ts";
import { runCalled, type TargetFlags } from "../targets/run-target.ts";

const isPending = (state: Sent["state"]) => state === "queued" || state === "delivered";

export async function steer(name: string, content: string, flags: TargetFlags & { wait?: string }): Promise<number> {
  const deadline = deadlineOf(flags.wait, "--wait");
  const target = await runCalled(name, flags);
  const queued = await sendTo(target, { kind: "steer", content }, userName());
  const sent = deadline ? await untilAnswered(target, queued, isPending, deadline) : queued;
  printSent(sent, target.run, flags);
  if (isPending(sent.state)) return deadline ? EXIT.timeout : EXIT.done;
  return sent.state === "applied" ? EXIT.done : EXIT.failed;
}

/** `aw stop --turn`. */
export async function interruptTurn(name: string, flags: TargetFlags): Promise<number> {
  const target = await runCalled(name, flags);
  const queued = await sendTo(target, { kind: "interrupt", content: "" }, userName());
  const sent = await untilAnswered(target, queued, (state) => state === "queued");
  printSent(sent, target.run, flags);
  if (sent.state !== "delivered") return EXIT.failed;
  console.error('Its turn is interrupted. "aw steer" tells it what to do next, and "aw stop" ends it.');
  return EXIT.done;
}

function printSent(sent: Sent, run: string, { json }: Flags): void {
  if (json) printJson({ run, ...sent });
  else print([sent.message_id, sent.state, oneLine(sent.reason ?? "")].filter(Boolean).join("  "));
}
