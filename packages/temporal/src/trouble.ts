// What both sides do when the other, Temporal or git does not answer.
import { setTimeout as sleep } from "node:timers/promises";

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Sleeps, and returns false if `signal` cut that short. */
export const pause = (ms: number, signal?: AbortSignal): Promise<boolean> =>
  sleep(ms, true, { signal }).catch(() => false);

/** Tries `act` until it works, waiting longer each time. Once `signal` has aborted, its next error is thrown. */
export async function persist<T>(act: () => Promise<T>, signal: AbortSignal, onError?: (error: unknown) => void) {
  for (let wait = 100; ; wait = Math.min(2 * wait, 2000)) {
    try {
      return await act();
    } catch (error) {
      if (signal.aborted) throw error;
      onError?.(error);
      await pause(wait, signal);
    }
  }
}
