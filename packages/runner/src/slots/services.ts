// A slot's own commands run in the user's checkout and outside the sandbox: they are the plan's author's, see nothing
// that an agent wrote, and commonly need a container engine's socket.

import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { argvOf, type Command, commandText, type RunError } from "@aw/evidence";
import { childEnvironment, runProcess } from "@aw/subagent";
import { runError } from "../record/errors.ts";
import { newId } from "../record/folder.ts";
import type { Conditions, Host } from "../request.ts";
import { secretsOf } from "../work/secrets.ts";
import { faultOf } from "../work/site.ts";
import { markOf, readMark, type SlotPlace, writeMark } from "./number.ts";

const POLL_MS = 10;
/** Runs the set-up, says that it has passed, and stays, so that the servers that it started are not ended with it. */
const KEEPER = '"$@" </dev/null && : > "$0" && exec cat >/dev/null';

/** A slot's folder, and what its commands run under. */
export interface Berth {
  readonly dir: string;
  readonly host: Host;
  readonly conditions: Conditions;
}

export const slotVariables = ({ number, port }: SlotPlace) => ({ AW_SLOT: String(number), AW_PORT: String(port) });

/** Runs the slot's set-up. What it started lives until the result is disposed of, or until this process dies. */
export async function setUp(berth: Berth, place: SlotPlace, signal: AbortSignal): Promise<AsyncDisposable | RunError> {
  const { dir, host, conditions } = berth;
  const [command, ready, end] = [conditions.slot?.setup, join(dir, "slot.ready"), new AbortController()];
  writeMark(host, dir, place);
  if (!command) return { [Symbol.asyncDispose]: () => tearDown(berth) };

  rmSync(ready, { force: true });
  const keeper = runProcess({
    ...optionsOf(berth, place, "slot-setup.log"),
    argv: ["sh", "-c", KEEPER, ready, ...argvOf(command)],
    input: () => undefined,
    signal: end.signal,
  });
  async function close() {
    await tearDown(berth);
    end.abort();
    await keeper;
  }
  const deadline = Date.now() + conditions.timeoutMs;
  let hasEnded = false;
  // Its failure is thrown where it is awaited.
  void Promise.allSettled([keeper]).then(() => (hasEnded = true));
  while (!existsSync(ready) && !hasEnded && !signal.aborted && Date.now() < deadline) await sleep(POLL_MS);
  if (existsSync(ready)) return { [Symbol.asyncDispose]: close };

  const isLate = !hasEnded && !signal.aborted;
  end.abort();
  const result = await keeper;
  await close();
  const fault = faultOf(isLate ? { ...result, ending: "timeout" } : result, conditions.timeoutMs);
  return runError("SETUP_FAILED", `The slot's setup "${commandText(command)}" ${fault}.`, { output: result.tail });
}

/** Runs the teardown of a slot that was set up, by this process or by one that died. Its failure stops nothing. */
export async function tearDown(berth: Berth): Promise<void> {
  const place = readMark(berth.dir);
  if (!place) return;
  const command: Command | null | undefined = berth.conditions.slot?.teardown;
  if (command) {
    const options = optionsOf(berth, place, "slot-teardown.log");
    await runProcess({ ...options, argv: argvOf(command), timeoutMs: berth.conditions.timeoutMs });
  }
  rmSync(markOf(berth.dir), { force: true });
}

function optionsOf({ dir, host, conditions }: Berth, place: SlotPlace, log: string) {
  rmSync(join(dir, log), { force: true });
  return {
    runId: newId(),
    cwd: host.copyFrom ?? host.repository.location.root,
    env: childEnvironment(host.env, { ...conditions.env, ...slotVariables(place) }),
    secrets: secretsOf(host, conditions),
    log: join(dir, log),
  };
}
