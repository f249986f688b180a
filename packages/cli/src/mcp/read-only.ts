import { readOnlyTools } from "@aw/engine/browse";
import { homeOf } from "@aw/engine/status";
import type { Command } from "commander";
import { catalogueOf, listed } from "../catalogue/catalogue.ts";
import { interruption } from "../process/interrupt.ts";
import { serveTools } from "./server.ts";

/** Lets the MCP client on stdin and stdout look at runs and boards, and change nothing. */
export async function serveReadOnly(program: Command): Promise<void> {
  const tools = readOnlyTools({
    ...homeOf(process.env),
    cwd: process.cwd(),
    env: process.env,
    commands: listed(catalogueOf(program)),
    onFault: (id, error) => console.error(id, error),
  });
  try {
    await serveTools(tools, process.stdin, process.stdout, interruption());
  } finally {
    process.stdin.destroy();
  }
}
