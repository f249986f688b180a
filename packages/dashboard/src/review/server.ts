import { randomBytes } from "node:crypto";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { type ReviewDesk, verdictSchema } from "@aw/eval/paired";
import * as z from "zod";
import { sendAsset } from "../server/assets.ts";
import { admit, LOOPBACK } from "../server/guard.ts";
import { HEADERS, HttpError, parse, readJson, sendError, sendJson } from "../server/http.ts";
import { listen } from "../server/listen.ts";

export interface ReviewOptions {
  readonly desk: ReviewDesk;
  /** Default: any free one. */
  readonly port?: number;
  /** Hears of the faults that the reviewer is not told of. */
  readonly onError?: (error: unknown) => void;
}

const ratingSchema = verdictSchema.extend({ pair: z.int() });

/** Serves the blinded review on loopback. It has a token of its own and no route to a board, since those name the arms. */
export async function startReview({ desk, port: asked, onError }: ReviewOptions) {
  const token = randomBytes(24).toString("base64url");
  const server = createServer();
  const port = await listen(server, asked);

  /** A fault's message may name a file, and a file's path an arm. */
  function blind(error: unknown): never {
    onError?.(error);
    throw new HttpError(400, "That could not be done. The cause is in the terminal that serves this page.");
  }
  const next = () => Promise.resolve().then(desk.next).catch(blind);

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname } = admit(request, { token, port });
    if (pathname !== "/api/review") return sendAsset(response, pathname, token, "review");
    if (request.method === "POST") {
      const { pair, ...verdict } = parse(ratingSchema, await readJson(request));
      await desk.rate(pair, verdict).catch(blind);
    }
    sendJson(response, 200, await next());
  }

  server.on("request", (request, response) => {
    response.setHeaders(HEADERS);
    serve(request, response).catch((error) => sendError(response, error, onError));
  });
  return {
    url: `http://${LOOPBACK}:${port}/?token=${token}`,
    async [Symbol.asyncDispose]() {
      server.close();
      server.closeAllConnections();
    },
  };
}
