import { type CatalogueEntry, readOnlyTools } from "@aw/engine/browse";
import { homeOf } from "@aw/engine/status";
import type { Command } from "commander";
import { interruption } from "../process/interrupt.ts";
import { serveTools } from "./server.ts";

function catalogueOf(parent: Command, prefix: string): CatalogueEntry[] {
  return parent.commands.flatMap((command) => {
    const name = `${prefix} ${command.name()}`;
    if (command.commands.length > 0) return catalogueOf(command, name);
    const options = command.options.flatMap(({ flags, description, hidden }) =>
      hidden ? [] : { flags, summary: description },
    );
    return { usage: `${name} ${command.usage()}`, summary: command.description(), options };
  });
}

/** Lets the MCP client on stdin and stdout look at runs and boards, and change nothing. */
export async function serveReadOnly(program: Command): Promise<void> {
  const tools = readOnlyTools({
    ...homeOf(process.env),
    cwd: process.cwd(),
    env: process.env,
    commands: catalogueOf(program, program.name()),
    onFault: (id, error) => console.error(id, error),
  });
  try {
    await serveTools(tools, process.stdin, process.stdout, interruption());
  } finally {
    process.stdin.destroy();
  }
}
