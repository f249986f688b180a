import type { LeadTool } from "@aw/engine/lead";
import {
  CLIENT_INFO_META_KEY,
  type Implementation,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import manifest from "../../package.json" with { type: "json" };

const HEARTBEAT_MS = 15_000;
/** Of the clients that a person may bring, only this one is known to wait for as long as it hears of progress. */
const PATIENT_CLIENT = "claude-code";

/** The calls under way, each with the way to make it stop waiting. */
export type Calls = Map<Promise<unknown>, () => void>;

/** How a client is served. */
export interface Service {
  /** A call that waits returns after this: a client that gives up on it need not say so, and its answer would be lost. */
  readonly patienceMs?: number;
  /** The client has called a tool or stayed a while. Listing the tools is no sign, since a health check does that. */
  onUse?(): void;
}

/** A server for one client, in any revision. The tools check their own input, so it is not the SDK's `McpServer`. */
export function toolServer(tools: readonly LeadTool[], calls: Calls, { patienceMs, onUse }: Service): Server {
  const server = new Server({ name: "aw", version: manifest.version }, { capabilities: { tools: {} } });

  server.setRequestHandler("tools/list", () => ({ tools: tools.map(listing) }));
  server.setRequestHandler("tools/call", async ({ params }, { mcpReq: request }) => {
    onUse?.();
    const tool = tools.find(({ name }) => name === params.name);
    if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool ${params.name}.`);
    const heartbeat = reportProgress(request);
    const waiting = new AbortController();
    const giveUp = () => waiting.abort();
    const isHurried = patienceMs !== undefined && clientOf(request, server)?.name !== PATIENT_CLIENT;
    const deadline = isHurried ? setTimeout(giveUp, patienceMs) : undefined;
    const call = tool.execute(params.arguments, AbortSignal.any([request.signal, waiting.signal]));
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
  return server;
}

const listing = ({ name, description, inputSchema, readOnly }: LeadTool) => ({
  name,
  description,
  inputSchema,
  annotations: { readOnlyHint: readOnly, ...(readOnly && { openWorldHint: false }) },
});

/** Since 2026-07-28 a client names itself in each request. Before, it did so once, in the handshake. */
function clientOf(request: ServerContext["mcpReq"], server: Server): Implementation | undefined {
  const envelope: { [CLIENT_INFO_META_KEY]?: Implementation } | undefined = request.envelope;
  return envelope?.[CLIENT_INFO_META_KEY] ?? server.getClientVersion();
}

function reportProgress({ _meta, notify }: ServerContext["mcpReq"]): NodeJS.Timeout | undefined {
  const progressToken = _meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let progress = 0;
  // A beat fails only if the client has gone, which ends the call in any case.
  const beat = () =>
    Promise.allSettled([notify({ method: "notifications/progress", params: { progressToken, progress: ++progress } })]);
  return setInterval(beat, HEARTBEAT_MS);
}
