import type { RunOptions } from "./run-plan.ts";

/**
 * Does `work` with a listener that cannot throw. If the caller's does, the work stops as it would at their signal, and
 * this rejects with that error. Thrown where a record is delivered, it would pass for damage to the ledger.
 */
export async function withGuardedListener<Options extends Pick<RunOptions, "onEvent" | "signal">, Result>(
  options: Options,
  work: (options: Options) => Promise<Result>,
): Promise<Result> {
  const fault = new AbortController();
  const onEvent: RunOptions["onEvent"] = (event) => {
    try {
      options.onEvent?.(event);
    } catch (error) {
      fault.abort(error);
    }
  };
  const signal = options.signal ? AbortSignal.any([options.signal, fault.signal]) : fault.signal;
  const result = await work({ ...options, onEvent, signal });
  fault.signal.throwIfAborted();
  return result;
}
