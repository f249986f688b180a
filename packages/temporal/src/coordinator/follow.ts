import { once } from "node:events";
import type { RunError } from "@aw/evidence";
import { runError, type SealedRun } from "@aw/runner";
import { sealWithoutResult, WORKER_LOST } from "@aw/runner/remote";
import { REFUSED } from "../protocol.ts";
import { pause, persist } from "../trouble.ts";
import type { Flight } from "./flight.ts";
import type { Link } from "./link.ts";
import { acceptResult } from "./result.ts";
import type { Ending } from "./workflows.ts";

/** How long a worker has to end a stopped run's processes and send what it has. */
const STOP_GRACE_MS = 60_000;

const LOST = runError(WORKER_LOST, "Its worker stopped answering.", { suggestion: "Read that worker's output." });

const aborted = (signal: AbortSignal) => (signal.aborted ? Promise.resolve() : once(signal, "abort"));

/** Waits for a run to end on the fleet, and seals it here: with the worker's result if one came, or without. */
export async function follow(link: Link, flight: Flight, signal: AbortSignal): Promise<SealedRun> {
  const ending = await endingOf(link, flight, signal);
  // Only a person who wants to stop gives up on a remote that may hold finished work.
  const commit = await persist(() => flight.close(), signal).catch(() => undefined);
  const result = commit === undefined ? failureOf(ending) : await acceptResult(link, flight.run, flight.mirror, commit);
  if (result && "outcome" in result) return result;
  const mayHaveWorked = commit !== undefined || ending.how === "lost";
  return await sealWithoutResult(link.host, flight.folder, { error: result, mayHaveWorked });
}

async function endingOf({ workflows, silenceMs }: Link, flight: Flight, signal: AbortSignal): Promise<Ending> {
  const { run, arrived } = flight;
  const over = new AbortController();
  /** Temporal also loses workers that are alive, when it is down or overloaded. Those are still heard through git. */
  async function ended(): Promise<Ending> {
    const ending = await persist(() => workflows.ending(run, over.signal), over.signal);
    const left = () => flight.heardAt + silenceMs - performance.now();
    while (ending.how === "lost" && left() > 0 && (await pause(left(), AbortSignal.any([signal, over.signal]))));
    return ending;
  }
  async function stopped(): Promise<Ending> {
    await aborted(signal);
    if (over.signal.aborted) return { how: "stopped" };
    // If Temporal cannot be told, the worker stops when it finds its ref gone.
    const [told] = await Promise.allSettled([workflows.stop(run)]);
    if (told.status === "fulfilled") await pause(STOP_GRACE_MS, over.signal);
    return { how: "stopped" };
  }
  try {
    return await Promise.race([ended(), aborted(arrived).then((): Ending => ({ how: "completed" })), stopped()]);
  } finally {
    over.abort();
  }
}

/** Null if it was interrupted: stopped, or never started since its coordinator died first. */
function failureOf(ending: Ending): RunError | null {
  if (ending.how === "reported") return runError(ending.code, ending.message, { retryable: ending.code !== REFUSED });
  return ending.how === "stopped" || ending.how === "unknown" ? null : LOST;
}
