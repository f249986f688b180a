import type { Readable, Writable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { LeadTool } from "@aw/engine/lead";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ErrorCode, ListToolsRequestSchema, McpError } from "@modelcontextprotocol/sdk/types.js";
import manifest from "../../package.json" with { type: "json" };

const HEARTBEAT_MS = 15_000;
/** Of the clients that a person may bring, only this one is known to wait for as long as it hears of progress. */
const PATIENT_CLIENT = "claude-code";

/**
 * Offers the tools over MCP on a pair of streams, until the client leaves or `signal` aborts. A call that waits returns
 * after `patienceMs`: a client that gives up on it need not say so, and what the call then reported would be lost.
 */
export async function serveTools(
  tools: readonly LeadTool[],
  input: Readable,
  output: Writable,
  signal: AbortSignal,
  patienceMs?: number,
): Promise<void> {
  const server = new Server({ name: "aw", version: manifest.version }, { capabilities: { tools: {} } });
  const calls = new Map<Promise<unknown>, () => void>();

  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: tools.map(({ name, description, inputSchema, readOnly }) => ({
      name,
      description,
      inputSchema,
      annotations: { readOnlyHint: readOnly, ...(readOnly && { openWorldHint: false }) },
    })),
  }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, sendNotification }) => {
    const tool = tools.find(({ name }) => name === params.name);
    if (!tool) throw new McpError(ErrorCode.InvalidParams, `There is no tool ${params.name}.`);
    const progressToken = params._meta?.progressToken;
    let progress = 0;
    // A beat fails only if the client has gone, which ends the call in any case.
    const beat = () =>
      progressToken !== undefined &&
      Promise.allSettled([
        sendNotification({ method: "notifications/progress", params: { progressToken, progress: ++progress } }),
      ]);
    const heartbeat = setInterval(beat, HEARTBEAT_MS);
    const waiting = new AbortController();
    const giveUp = () => waiting.abort();
    const isHurried = patienceMs !== undefined && server.getClientVersion()?.name !== PATIENT_CLIENT;
    const deadline = isHurried ? setTimeout(giveUp, patienceMs) : undefined;
    const call = tool.execute(params.arguments, AbortSignal.any([signal, waiting.signal]));
    calls.set(call, giveUp);
    try {
      const { content, isError } = await call;
      return { content: [{ type: "text", text: content }], isError };
    } finally {
      clearInterval(heartbeat);
      clearTimeout(deadline);
      calls.delete(call);
    }
  });

  const left = new Promise((resolve) => {
    input.once("end", resolve).once("close", resolve).on("error", resolve);
    output.on("error", resolve);
    signal.addEventListener("abort", resolve);
    // The transport closes of its own accord at a message that is too long.
    server.onclose = () => resolve(undefined);
  });
  await server.connect(new StdioServerTransport(input, output));
  if (!signal.aborted) await left;
  // A client may close its end as soon as it has asked, and closing the server would drop the answers.
  for (await nextTurn(); calls.size > 0; await nextTurn()) {
    for (const giveUp of calls.values()) giveUp();
    await Promise.allSettled(calls.keys());
  }
  await server.close();
}
