import { serveBoard } from "@aw/engine/lead";
import { type OpenBoardFlags, openBoardFrom } from "../input/open-board.ts";
import { eventPrinter } from "../print/events.ts";
import { interruption } from "../process/interrupt.ts";
import { serveTools } from "./server.ts";

/** Clients that are built on the MCP SDK give up after a minute, progress or not, and so have some versions of codex. */
const PATIENCE_MS = 50_000;

/** Runs a board for the MCP client on stdin and stdout. When the client leaves, the work stops, ready to continue. */
export async function serveBoardOnStdio(name: string, flags: OpenBoardFlags): Promise<void> {
  const signal = interruption();
  const { plan, project, config } = await openBoardFrom({ name }, flags);
  // A client may start a server only to see that it answers, and would leave an agent cut short and paid for.
  let onUse: (() => void) | undefined;
  const startsAfter = new Promise<void>((resolve) => {
    onUse = resolve;
  });
  try {
    await serveBoard(plan, {
      project,
      config,
      signal,
      startsAfter,
      onEvent: eventPrinter(process.stderr),
      serve: (tools, signal) =>
        serveTools(tools, process.stdin, process.stdout, signal, { patienceMs: PATIENCE_MS, onUse }),
    });
  } finally {
    process.stdin.destroy();
  }
}
