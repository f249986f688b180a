import type { Readable, Writable } from "node:stream";
import type { LeadTool } from "@aw/engine/lead";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ErrorCode, ListToolsRequestSchema, McpError } from "@modelcontextprotocol/sdk/types.js";
import manifest from "../../package.json" with { type: "json" };

// Clients give up on a silent call after a minute or so.
const HEARTBEAT_MS = 15_000;

/** Offers the tools over MCP on a pair of streams, until the client leaves or `signal` aborts. */
export async function serveTools(
  tools: readonly LeadTool[],
  input: Readable,
  output: Writable,
  signal: AbortSignal,
): Promise<void> {
  const server = new Server({ name: "aw", version: manifest.version }, { capabilities: { tools: {} } });
  const calls = new Set<Promise<unknown>>();

  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: tools.map(({ name, description, inputSchema, readOnly }) => ({
      name,
      description,
      inputSchema,
      annotations: { readOnlyHint: readOnly },
    })),
  }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, sendNotification }) => {
    const tool = tools.find(({ name }) => name === params.name);
    if (!tool) throw new McpError(ErrorCode.InvalidParams, `There is no tool ${params.name}.`);
    const progressToken = params._meta?.progressToken;
    let progress = 0;
    const beat = () =>
      progressToken !== undefined &&
      Promise.allSettled([
        sendNotification({ method: "notifications/progress", params: { progressToken, progress: ++progress } }),
      ]);
    const heartbeat = setInterval(beat, HEARTBEAT_MS);
    const call = tool.execute(params.arguments, signal);
    calls.add(call);
    try {
      const { content, isError } = await call;
      return { content: [{ type: "text", text: content }], isError };
    } finally {
      clearInterval(heartbeat);
      calls.delete(call);
    }
  });

  const left = new Promise((resolve) => {
    input.once("end", resolve).once("close", resolve).on("error", resolve);
    signal.addEventListener("abort", resolve);
  });
  await server.connect(new StdioServerTransport(input, output));
  if (!signal.aborted) await left;
  // Closing cancels the calls that are waiting. Those that are writing finish first.
  await server.close();
  await Promise.allSettled(calls);
}
