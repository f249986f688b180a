import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import type { LeadTool, Line } from "@aw/engine/lead";
import { SOCKET_VARIABLE } from "./relay.ts";
import { serveTools } from "./server.ts";

/** Listens for one lead. Only this user can enter the socket's folder, and only this lead's sandbox shows it. */
export async function openLine(tools: LeadTool[]): Promise<Line> {
  // A socket's path must be short, and a sandbox hides /tmp but for what it is told to show.
  const dir = realpathSync(mkdtempSync("/tmp/aw-lead-"));
  const path = join(dir, "mcp.sock");
  const closing = new AbortController();
  const sessions: Promise<void>[] = [];
  const listener = createServer((socket) => {
    sessions.push(serveTools(tools, socket, socket, closing.signal).finally(() => socket.destroy()));
  });
  await once(listener.listen(path), "listening");

  const aw = realpathSync(process.argv[1] ?? "");
  return {
    server: { command: process.execPath, args: [aw, "mcp"] },
    env: { [SOCKET_VARIABLE]: path },
    readable: [dir, dirname(dirname(aw))],
    async [Symbol.asyncDispose]() {
      listener.close();
      closing.abort();
      await Promise.all(sessions).finally(() => rmSync(dir, { recursive: true, force: true }));
    },
  };
}
