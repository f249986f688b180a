import { randomUUID } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { resolve, sep } from "node:path";
import { defineTool, type TaskTool } from "@aw/board/tools";
import { GitError } from "@aw/worktree";
import * as z from "zod";
import { loadConfig } from "../config/config.ts";
import { InputError } from "../input/error.ts";
import { openPlan } from "../plan/open.ts";
import { boardNames, findBoard } from "../status/read.ts";
import { statusOf } from "../status/status.ts";
import { findProject, type Home } from "../store/places.ts";
import { auditorOf, verifyRun } from "../verify/run.ts";
import { folderOfRun, listMessages, listRuns, pageByPosition } from "./runs.ts";
import { boardFacts, taskFacts } from "./status.ts";

/** What the read-only tools can see. */
export interface ReadingRoom extends Home {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly commands: readonly object[];
  /** Hears of an unexpected error, of which the client is told only the id. */
  onFault(id: string, error: unknown): void;
}

const paging = {
  cursor: z.string().optional().describe("The next_cursor of the page before."),
  limit: z.int().min(1).max(200).default(50),
};
const run = z.string().describe("A run's id.");

/** Tools that change nothing, and return no prompt, log or message text. */
export function readOnlyTools(room: ReadingRoom): TaskTool[] {
  function tool<Shape extends z.ZodRawShape>(
    name: string,
    description: string,
    shape: Shape,
    read: (input: z.output<z.ZodObject<Shape, z.core.$strict>>) => unknown,
  ): TaskTool {
    const made = defineTool({
      name,
      description,
      input: z.strictObject(shape),
      readOnly: true,
      run: async (input) => JSON.stringify(await read(input)),
    });
    return {
      ...made,
      execute: (input) => made.execute(input).catch((error) => ({ content: explain(error, room), isError: true })),
    };
  }
  return [
    tool("aw_runs", "Lists the runs on this machine, newest first.", paging, (input) => listRuns(room, input)),
    tool(
      "aw_status",
      "Shows where each task of a board in this repository is, and names the other boards.",
      { board: z.string().optional().describe("The most recently active by default."), ...paging },
      async ({ board, ...input }) => {
        const project = await findProject(room.cwd, room.env);
        const status = await statusOf(findBoard(project, board));
        const { items, next_cursor } = pageByPosition(status.tasks, input);
        return { ...boardFacts(status), boards: boardNames(project), tasks: items.map(taskFacts), next_cursor };
      },
    ),
    tool(
      "aw_receipt",
      "Verifies a run, and returns its receipt's statement only if every byte holds.",
      { run },
      async (input) => {
        const { faults, sha256, statement, dispositions } = await verifyRun(
          auditorOf(room),
          folderOfRun(room, input.run).dir,
        );
        const reviews = dispositions.map(({ action, at, reviewer, revision }) => ({
          action,
          at,
          by: reviewer.email,
          revision,
        }));
        return faults.length > 0 ? { ok: false, faults } : { ok: true, receipt_sha256: sha256, statement, reviews };
      },
    ),
    tool("aw_messages", "Lists who sent a run's messages and when, without their text.", { run, ...paging }, (input) =>
      listMessages(room, input.run, input),
    ),
    tool("aw_commands", "Lists the commands of aw and their options.", paging, (input) =>
      pageByPosition(room.commands, input),
    ),
    tool(
      "aw_plan_validate",
      "Checks a plan file, a task list or a prompt pack, and runs nothing.",
      { path: z.string().describe("A path in the folder that the server was started in, or below.") },
      async ({ path }) => {
        const { name, tasks } = await openPlan(confined(room.cwd, path), loadConfig(room.configFile));
        return { ok: true, board: name, tasks: tasks.length };
      },
    ),
  ];
}

/** A plan's errors quote it, so a path that leads elsewhere would show a client any file. */
function confined(cwd: string, path: string): string {
  const file = existsSync(resolve(cwd, path)) ? realpathSync(resolve(cwd, path)) : "";
  if (file.startsWith(realpathSync(cwd) + sep)) return file;
  throw new InputError("NOT_FOUND", `There is no file ${path} in ${cwd}.`);
}

function explain(error: unknown, { onFault }: ReadingRoom): string {
  if (error instanceof InputError || (error instanceof GitError && error.code === "NO_REPOSITORY"))
    return error.message;
  const id = randomUUID();
  onFault(id, error);
  return `Something went wrong. The server's log has it under ${id}.`;
}
