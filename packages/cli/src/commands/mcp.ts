import { InputError } from "@aw/engine/status";
import { EXIT } from "../exit.ts";
import { relay, SOCKET_VARIABLE } from "../mcp/relay.ts";
import type { OpenBoardFlags } from "../open-board.ts";

export async function mcp(flags: OpenBoardFlags & { board?: string }): Promise<number> {
  const socket = process.env[SOCKET_VARIABLE];
  if (socket) await relay(socket);
  else if (flags.board) await (await import("../mcp/board.ts")).serveBoardOnStdio(flags.board, flags);
  else throw new InputError("INVALID_ARGUMENT", "Name the board to serve: aw mcp --board NAME");
  return EXIT.done;
}
