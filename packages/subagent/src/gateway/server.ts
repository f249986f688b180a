import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import type { AgentEvent } from "../agents/activity.ts";
import type { Endpoint, Job } from "../kinds/adapter.ts";
import { type Provider, speaksOpenAi } from "../providers/provider.ts";
import { type Fault, isPermanent } from "../results/classify.ts";
import { Refusal } from "../results/result.ts";
import { meterMessages, meterResponses } from "./meter.ts";
import { type Exchange, relay } from "./relay.ts";
import { Upstream } from "./upstream.ts";

/** The token buys model calls and nothing else that the key could do. */
const MODEL_ROUTES = /^\/(v1\/messages|responses(\/compact)?|chat\/completions)(\?|$)/;
const SIDE_ROUTES = /^\/(v1\/messages\/count_tokens|(v1\/)?models)(\?|$)/;
/** A reset that is further off is for the caller to wait out, not the agent. */
const LONGEST_WAIT_MS = 10_000;
const METERS: Record<string, typeof meterMessages> = { claude: meterMessages, codex: meterResponses };

/** A loopback server that stands between one run and its provider, so that the agent never holds the key. */
export interface Gateway extends Endpoint {
  /** Set while the latest model call has failed. */
  fault?: Fault;
  onEvent?: (event: AgentEvent) => void;
  /** Once this is true, no model call is passed on. A kill can come too late to stop the next one. */
  isShut?: () => boolean;
  close(): Promise<void>;
}

export async function startGateway({ agent, hostEnv }: Job, provider: Provider, keys: string[]): Promise<Gateway> {
  const upstream = new Upstream(provider, keys, hostEnv, agent.kind !== "codex" && !speaksOpenAi(provider));
  const converter = agent.kind === "claude" && speaksOpenAi(provider) ? await import("./convert.ts") : undefined;
  const token = `aw-${randomBytes(24).toString("hex")}`;

  function forward(exchange: Exchange) {
    const meter = METERS[agent.kind]?.((event) => gateway.onEvent?.(event));
    if (converter) return converter.convert(exchange, provider, agent.effort ?? provider.effort, meter);
    return relay(exchange, meter);
  }

  async function serve(request: IncomingMessage, response: ServerResponse) {
    const path = request.url ?? "";
    const isModelCall = MODEL_ROUTES.test(path);
    if (!presents(request, token)) return refuse(response, { status: 401, text: "This is not the run's token." });
    if (!isModelCall && (converter || !SIDE_ROUTES.test(path)))
      return refuse(response, { status: 404, text: "No such route." });
    const hangUp = new AbortController();
    response.on("close", () => hangUp.abort());
    if (isModelCall) gateway.fault = undefined;
    try {
      const body = await buffer(request);
      if (isModelCall && gateway.isShut?.()) return void response.destroy();
      await forward({ request, body, response, upstream, signal: hangUp.signal });
    } catch (error) {
      const fault = upstream.faultFrom(error);
      if (isModelCall && !hangUp.signal.aborted) gateway.fault = fault;
      refuse(response, fault);
    }
  }

  const server = createServer(serve);
  await once(server.listen(0, "127.0.0.1"), "listening").catch((error) => {
    throw new Refusal("CODEX_PROXY_UNAVAILABLE", `The loopback proxy could not listen: ${error.message}`);
  });
  const gateway: Gateway = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    token,
    async close() {
      server.close().closeAllConnections();
      await upstream.close();
    },
  };
  return gateway;
}

function presents({ headers }: IncomingMessage, token: string): boolean {
  const offered = [headers.authorization?.replace(/^Bearer /, ""), headers["x-api-key"]].map((t) =>
    Buffer.from(`${t}`),
  );
  return offered.some((bytes) => bytes.length === token.length && timingSafeEqual(bytes, Buffer.from(token)));
}

/** Tells the agent what the provider did. A broken connection is passed on as one, which agents know to retry. */
function refuse(response: ServerResponse, fault: Fault) {
  if (fault.status === undefined || response.headersSent) return void response.destroy();
  const waitMs = Math.max(0, (fault.resetsAt ?? 0) - Date.now());
  const isHopeless = isPermanent(fault) || waitMs > LONGEST_WAIT_MS;
  response.writeHead(fault.status, {
    "content-type": "application/json",
    ...(isHopeless ? { "x-should-retry": "false" } : waitMs > 0 && { "retry-after": String(Math.ceil(waitMs / 1000)) }),
  });
  const isJson = fault.text.trimStart().startsWith("{");
  response.end(
    isJson ? fault.text : JSON.stringify({ type: "error", error: { type: "api_error", message: fault.text } }),
  );
}
