import type { IncomingMessage } from "node:http";
import { findTask } from "@aw/engine";
import { boardView, readLogWindow, receiptView, runView, taskBrief, timelineOf } from "@aw/engine/views";
import * as z from "zod";
import { type Acts, actSchema } from "./acts.ts";
import { boardNamed, overviewOf } from "./boards.ts";
import { boardDiff, diffWindow, runDiff } from "./diffs.ts";
import { draftsSchema, readDrafts, saveDrafts } from "./drafts.ts";
import { historyFilters, historyOf } from "./history.ts";
import { HttpError, parse, readJson } from "./http.ts";
import type { DashboardOptions } from "./server.ts";

export interface Desk extends DashboardOptions {
  readonly acts: Acts;
  readonly key: string;
}

interface Asked extends Desk {
  readonly query: Record<string, string>;
  readonly request: IncomingMessage;
}

const offset = z.coerce.number().int().min(0).optional();
const logPlace = z.object({ after: offset, before: offset, near: offset });
const diffPlace = z.object({ from: offset });

/** The API. Each `:name` is one segment, and reaches its handler decoded. The page takes its types from here. */
export const ROUTES = {
  "GET /api/key": ({ key }) => ({ key }),
  "GET /api/boards": ({ project }) => overviewOf(project),
  "GET /api/boards/:board": async ({ project, nextCommand }, board) => {
    const view = await boardView(boardNamed(project, board));
    return { ...view, next_command: nextCommand?.(view) ?? null };
  },
  "GET /api/boards/:board/timeline": ({ project }, board) => timelineOf(boardNamed(project, board)),
  "GET /api/boards/:board/diff": async ({ project, query }, board) =>
    diffWindow(await boardDiff(boardNamed(project, board)), parse(diffPlace, query).from),
  "GET /api/boards/:board/brief": ({ project, query }, board) =>
    taskBrief(findTask(project, query.task ?? "", boardNamed(project, board).places.name)),
  "POST /api/boards/:board/acts": async ({ project, acts, request }, board) =>
    acts.perform(boardNamed(project, board).places.name, parse(actSchema, await readJson(request))),
  "GET /api/runs/:run": ({ project }, run) => runView(project, run),
  "GET /api/runs/:run/receipt": ({ project }, run) => receiptView(project, run),
  "GET /api/runs/:run/diff": async ({ project, query }, run) =>
    diffWindow(await runDiff(project, run), parse(diffPlace, query).from),
  "GET /api/runs/:run/files/:name": ({ project, query }, run, name) =>
    readLogWindow(project, run, name, parse(logPlace, query)),
  "GET /api/drafts": ({ project }) => readDrafts(project),
  "POST /api/drafts": async ({ project, request }) => saveDrafts(project, parse(draftsSchema, await readJson(request))),
  "GET /api/history": ({ project, query }) => historyOf(project, parse(historyFilters, query)),
} satisfies Record<string, Handler>;

type Handler = (asked: Asked, first: string, second: string) => unknown;

/** What a route answers. */
export type Answer<Route extends keyof typeof ROUTES> = Awaited<ReturnType<(typeof ROUTES)[Route]>>;

const TABLE = Object.entries<Handler>(ROUTES).map(([route, handle]) => {
  const [method, path = ""] = route.split(" ");
  return { method, pattern: new RegExp(`^${path.replace(/:\w+/g, "([^/]+)")}$`), handle };
});

export function answer(desk: Desk, request: IncomingMessage, { pathname, searchParams }: URL): unknown {
  const matching = TABLE.filter(({ pattern }) => pattern.test(pathname));
  const route = matching.find(({ method }) => method === request.method);
  if (!route && matching[0]) throw new HttpError(405, `That address takes ${matching[0].method}.`);
  if (!route) throw new HttpError(404, "There is nothing at that address.");
  const [first = "", second = ""] = pathname.match(route.pattern)?.slice(1).map(decoded) ?? [];
  return route.handle({ ...desk, request, query: Object.fromEntries(searchParams) }, first, second);
}

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    throw new HttpError(400, "The address is not properly encoded.");
  }
}
