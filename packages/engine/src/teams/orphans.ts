import type { Runner } from "@aw/runner";
import type { Context } from "../loop/context.ts";
import { sendRequest } from "../run/send-request.ts";
import { readHistory } from "../status/read.ts";
import { inFlight } from "../store/in-flight.ts";
import { placesOf } from "../store/places.ts";

/** Stops what the team's board has at work on the root's fleet. The root's engine keeps its connection. */
export async function stopOrphan({ project, config, runner }: Context, board: string): Promise<void> {
  if (inFlight(readHistory(placesOf(project, board)).progress).length === 0) return;
  const lent: Runner & AsyncDisposable = {
    fleet: runner.fleet,
    execute: runner.execute.bind(runner),
    recover: runner.recover.bind(runner),
    [Symbol.asyncDispose]: async () => undefined,
  };
  await sendRequest(board, { action: "stop" }, { project, config, by: "aw", connect: async () => lent });
}
