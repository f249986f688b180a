import { PassThrough, type Readable, type Writable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { LeadTool } from "@aw/engine/lead";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { type Calls, type Service, toolServer } from "./tools.ts";

/** Longer than a probe or a health check lasts. Those who work through an idle client's engine wait no longer. */
const VISIT_MS = 10_000;

/**
 * Offers the tools over MCP on a pair of streams, until the client leaves or `signal` aborts. The client's first
 * messages choose the revision.
 */
export async function serveTools(
  tools: readonly LeadTool[],
  input: Readable,
  output: Writable,
  signal: AbortSignal,
  service: Service = {},
): Promise<void> {
  const calls: Calls = new Map();
  // A client may close its end as soon as it has asked, and a transport that saw the end would drop the answers.
  const requests = input.pipe(new PassThrough(), { end: false });
  const transport = new StdioServerTransport(requests, output);
  const session = serveStdio(() => toolServer(tools, calls, service), { transport });
  const visit = setTimeout(() => service.onUse?.(), VISIT_MS);

  await new Promise((leave) => {
    input.once("end", leave).once("close", leave).on("error", leave);
    signal.addEventListener("abort", leave);
    if (signal.aborted) leave(undefined);
    // The transport closes of its own accord at a message that is too long, or when it cannot write.
    const { onclose } = transport;
    transport.onclose = () => leave(onclose?.());
  });
  clearTimeout(visit);
  for (await nextTurn(); calls.size > 0; await nextTurn()) {
    for (const giveUp of calls.values()) giveUp();
    await Promise.allSettled(calls.keys());
  }
  input.unpipe(requests);
  // Closing says goodbye to each subscription, and would wait for ever on a client that no longer reads.
  await Promise.race([session.close(), nextTurn()]);
}
