// Runs a diamond of four tasks through the loop in dispatcher.js.
import { Board } from "@aw/board";
import { createDispatcher } from "./dispatcher.js";

const board = Board.memory();
const add = (subject, ...dependencies) =>
  board.create({
    subject,
    dependsOn: dependencies.map(({ id }) => id),
    verify: "auto",
    worker: { agentType: "coder" },
  });

const schema = await add("Design the schema");
await add("Release", await add("Write the server", schema), await add("Write the client", schema));

board.subscribe(({ task }) => console.log(`${task.subject}: ${task.status}`));
const dispatcher = createDispatcher(board, async (_task, brief) => `read ${brief.length} characters`);
await dispatcher.sweep();
await dispatcher.settled();
