import { awPath } from "@aw/testkit";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";

export const CURRENT = "2026-07-28";

/** The official client, held to one revision. */
export function clientOf(revision = "2025-11-25", name = "test") {
  const options =
    revision === CURRENT
      ? { versionNegotiation: { mode: { pin: revision } } }
      : { supportedProtocolVersions: [revision] };
  const client = new Client({ name, version: "0" }, options);
  onTestFinished(() => client.close());
  return client;
}

/** Starts `aw mcp` in the project, and returns the client that is connected to it. */
export async function connectTo({ dir, env }, flags = [], revision = undefined) {
  const client = clientOf(revision);
  const args = [awPath, "mcp", ...flags];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: dir, env, stderr: "ignore" }));
  return client;
}
