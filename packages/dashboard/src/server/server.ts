import { randomUUID } from "node:crypto";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { BoardStatus, Config, Project } from "@aw/engine";
import type { Actor } from "@aw/engine/views";
import { proofOf, tokenOf } from "../shared/proof.ts";
import { Acts } from "./acts.ts";
import { addressOf, rememberAddress } from "./address.ts";
import { sendAsset } from "./assets.ts";
import { EventStream } from "./events.ts";
import { admit, LOOPBACK, ownUrlOf } from "./guard.ts";
import { HEADERS, HttpError, sendError, sendJson } from "./http.ts";
import { listen } from "./listen.ts";
import { answer, type Desk } from "./routes.ts";

export interface DashboardOptions {
  readonly project: Project;
  /** Read for each act, as each command would read it. */
  readonly config: () => Config;
  /** Gives a board the runner that it was last run with, for a retry with no engine alive. By default, this machine. */
  readonly connect?: Actor["connect"];
  /** Whom decisions are on record as coming from. */
  readonly by: string;
  /** By default any that is free. */
  readonly port?: number;
  /** Keeps the pages of earlier servers from reconnecting. */
  readonly newToken?: boolean;
  /** The command that continues a stopped board or merges a finished one, for the page to show. */
  readonly nextCommand?: (board: BoardStatus) => string | undefined;
  /** Hears of faults in aw itself, and of those in work that outlived its request. */
  readonly onError?: (error: unknown) => void;
}

export interface Dashboard extends AsyncDisposable {
  /** With the token. Whoever has it can act as the user. */
  readonly url: string;
}

/** Serves a repository's boards on loopback. Disposing of it also stops, ready to continue, any retry that it runs. */
export async function startDashboard(options: DashboardOptions): Promise<Dashboard> {
  const { project, onError } = options;
  const { key, ports: earlier } = addressOf(project, options.newToken);
  const [salt, main] = [randomUUID(), createServer()];
  const startAt = (port: number) => ({ key, host: `${LOOPBACK}:${port}`, salt });

  // Whatever has had an earlier server's port may have left a service worker there, which would be handed the address
  // and its token. So the address has a new port, and the earlier ones serve only the pages that are still open.
  const port = await listen(main, options.port);
  rememberAddress(project, { key, ports: [port, ...earlier] });
  const events = new EventStream(project);
  const acts = new Acts(options, events);
  const desk: Desk = { ...options, acts, key };

  function serveAt(port: number, server: Server): Server {
    const start = startAt(port);
    const token = tokenOf(start);
    async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
      const { pathname, searchParams } = ownUrlOf(request, port);
      if (pathname === "/proof") {
        return sendJson(response, 200, { salt, proof: await proofOf(start, searchParams.get("challenge") ?? "") });
      }
      const url = admit(request, { token: await token, port });
      if (url.pathname.startsWith("/api/") && url.pathname !== "/api/events")
        return sendJson(response, 200, await answer(desk, request, url));
      if (request.method !== "GET") throw new HttpError(405, "That can only be read.");
      return url.pathname === "/api/events" ? events.add(response) : sendAsset(response, url.pathname, await token);
    }
    return server.on("request", (request, response) => {
      response.setHeaders(HEADERS);
      serve(request, response).catch((error) => sendError(response, error, onError));
    });
  }

  const others = earlier.map((port) => ({ port, server: serveAt(port, createServer()) }));
  const servers = [serveAt(port, main), ...others.map(({ server }) => server)];
  // One that is taken costs only its pages.
  await Promise.allSettled(others.map(({ port, server }) => listen(server, port)));
  return {
    url: `http://${LOOPBACK}:${port}/?token=${await tokenOf(startAt(port))}`,
    async [Symbol.asyncDispose]() {
      events.close();
      for (const server of servers) server.close().closeAllConnections();
      await acts.stop();
    },
  };
}
