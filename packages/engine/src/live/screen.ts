import { LogReader } from "@aw/runner";
import { readOpening } from "@aw/runner/live";
import { Pane, TmuxError } from "@aw/tmux";
import type { RunTarget } from "./target.ts";

const LONGEST_LINE = 4096;

/** The last `lines` of a run: of its pane while it has one, and otherwise of what it printed. */
export async function captureRun({ folder }: RunTarget, lines: number): Promise<string> {
  const terminal = readOpening(folder.dir)?.terminal;
  const shown = await (terminal && new Pane({ socket: terminal.socket }, terminal.pane))
    ?.capture({ lines })
    .catch((error) => (error instanceof TmuxError ? undefined : Promise.reject(error)));
  if (shown !== undefined) return shown;

  let tail = "";
  for await (const { text } of new LogReader(folder).read()) {
    const last = (tail + text).split(/\r?\n/).slice(-lines - 1);
    tail = last.map((line) => line.slice(-LONGEST_LINE)).join("\n");
  }
  return tail.trimEnd().split("\n").slice(-lines).join("\n");
}
