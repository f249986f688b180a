import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdirSync, openSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { InputError } from "@aw/engine/status";
import { EXIT } from "../exit.ts";

const MARK = "AW_DETACHED";

/** Whether this process is the background copy. */
export const isDetached = () => process.env[MARK] === "1" && process.send !== undefined;

/** In the background copy: lets the one in the foreground return, with `reply`. */
export function reportStarted(reply: object = {}): void {
  if (isDetached() && process.connected) process.send?.(reply, () => process.connected && process.disconnect());
}

/** In the background copy: what the one in the foreground handed over. */
export async function receiveOrder<Order>(): Promise<Order> {
  const [order] = await once(process, "message");
  return order;
}

/** How a background copy ended before it had started. */
interface EarlyExit {
  readonly exitCode: number;
  readonly output: string;
}

/** Runs this same command, or Node with `args`, in the background, writing to `log`, and waits until it has started or failed to. */
export async function detach(log: string, args?: readonly string[]): Promise<EarlyExit | undefined> {
  const outcome = await startCopy(log, undefined, args);
  return "reply" in outcome ? undefined : outcome;
}

/** As {@link detach}, for a command whose input cannot be read twice. Returns the copy's reply, or throws its error. */
export async function handOver<Reply>(log: string, order: object): Promise<Reply> {
  const outcome = await startCopy(log, order);
  if ("reply" in outcome) return outcome.reply as Reply;
  const message = outcome.output.trim();
  throw outcome.exitCode === EXIT.badInput ? new InputError("REFUSED", message) : new Error(message);
}

function startCopy(
  log: string,
  order?: object,
  args: readonly string[] = process.argv.slice(1),
): Promise<EarlyExit | { reply: unknown }> {
  mkdirSync(dirname(log), { recursive: true, mode: 0o700 });
  const output = openSync(log, "a");
  const earlier = readFileSync(log).length;
  const child = spawn(process.execPath, args, {
    detached: true,
    stdio: ["ignore", output, output, "ipc"],
    env: { ...process.env, [MARK]: "1" },
  });
  closeSync(output);
  return new Promise((resolve, reject) => {
    child.on("error", reject);
    if (order) child.send(order);
    child.on("message", (reply) => {
      child.unref();
      resolve({ reply });
    });
    child.on("close", (code) =>
      resolve({ exitCode: code ?? 1, output: readFileSync(log).subarray(earlier).toString() }),
    );
  });
}
