import type { Command } from "commander";
import { EXIT } from "../exit.ts";
import type { OpenBoardFlags } from "../input/open-board.ts";
import { relay, SOCKET_VARIABLE } from "../mcp/relay.ts";

export async function mcp(flags: OpenBoardFlags & { board?: string }, command: Command): Promise<number> {
  const socket = process.env[SOCKET_VARIABLE];
  if (socket) await relay(socket);
  else if (flags.board) await (await import("../mcp/board.ts")).serveBoardOnStdio(flags.board, flags);
  else await (await import("../mcp/read-only.ts")).serveReadOnly(command.parent ?? command);
  return EXIT.done;
}
