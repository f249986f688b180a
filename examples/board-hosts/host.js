// What the two SDK examples share: a board, its tools, and workers that answer with their brief.
import { Board } from "@aw/board";
import { createTaskTools, defineTool } from "@aw/board/tools";
import * as z from "zod";
import { createDispatcher } from "./dispatcher.js";

export const goal = process.argv[2] ?? "Plan a CSV export as worker tasks, and see them through.";
export const modelName = process.env.MODEL ?? "claude-sonnet-5";

const board = Board.memory();
const dispatcher = createDispatcher(board, async (_task, brief) => `I was asked: ${brief}`);

const wait = defineTool({
  name: "wait_for_workers",
  description: "Wait until no worker is running, and get the number of tasks with each status.",
  input: z.object({}),
  readOnly: true,
  run: () => dispatcher.settled().then(() => JSON.stringify(board.counts())),
});

export const tools = [...createTaskTools({ board, dispatcher: () => dispatcher, agentTypes: () => ["coder"] }), wait];

export function report(answer) {
  console.log(answer);
  for (const task of board.list()) console.log(`#${task.id} ${task.status}, attempt ${task.attempt}: ${task.subject}`);
}
