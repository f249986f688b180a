import { fstatSync } from "node:fs";
import { EXIT } from "../exit.ts";

let firstAt = 0;

/** Whether this process has been asked to end. */
export const wasInterrupted = (): boolean => firstAt > 0;

/** A signal that aborts on Ctrl-C, on a request to end, and when the terminal closes. Asked twice, aw ends at once. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  const interrupt = () => {
    // A parent such as npm passes on the Ctrl-C that we have just had ourselves.
    if (controller.signal.aborted && performance.now() - firstAt > 500) process.exit(EXIT.interrupted);
    firstAt ||= performance.now();
    controller.abort();
  };
  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  // Node undoes what nohup sets. Output that goes to a file is the sign that the terminal is not needed.
  process.on("SIGHUP", () => fstatSync(process.stdout.fd).isFile() || interrupt());
  return controller.signal;
}
