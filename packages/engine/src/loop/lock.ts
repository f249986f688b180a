import { type Lock, tryLock } from "@aw/journal";
import type { Ledger } from "../store/ledger.ts";
import type { Places } from "../store/places.ts";

// A process that is killed writes nothing, so its lock can only be found free by trying.
const RETRY_MS = 250;
// An engine lets go just after its last record.
const HANDOVER_MS = 10;

/** Waits for the engine lock, following the ledger meanwhile. Undefined if `isOver` or `signal` ends the wait first. */
export async function awaitLock(
  places: Places,
  ledger: Ledger,
  { signal, isOver }: { signal?: AbortSignal; isOver?: () => boolean },
): Promise<Lock | undefined> {
  let wake = () => undefined as unknown;
  let fault: Error | undefined;
  using _listening = ledger.listen(() => wake());
  using _following = ledger.follow((error) => {
    fault = error;
  });
  while (!signal?.aborted && !isOver?.()) {
    if (fault) throw fault;
    const lock = tryLock(places.lock);
    if (lock) return lock;
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, ledger.history.engine?.ended ? HANDOVER_MS : RETRY_MS);
      wake = () => resolve(clearTimeout(timer));
    });
  }
  return undefined;
}
