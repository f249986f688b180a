// Usage: node restart.js DIR. Kill it at any moment and run it again: completed tasks are not repeated.
import { setTimeout as sleep } from "node:timers/promises";
import { Board } from "@aw/board";
import { createDispatcher } from "./dispatcher.js";

const board = await Board.open({ dir: process.argv[2], session: "restart" });

await board.batch((tx) => {
  if (tx.list().length > 0) return;
  let dependsOn = [];
  for (const subject of ["Fetch", "Build", "Publish"]) {
    dependsOn = [tx.create({ subject, dependsOn, verify: "auto", worker: { agentType: "step" } }).id];
  }
});

// These workers die with their host, so none of those marked as running is alive.
for (const { subject } of await board.resetLostRunning(() => false)) console.log(`requeued ${subject}`);

const dispatcher = createDispatcher(board, async ({ subject, attempt }) => {
  console.log(`${subject}, attempt ${attempt}`);
  return sleep(Number(process.env.STEP_MS ?? 2000), "done");
});
await dispatcher.sweep();
await dispatcher.settled();
await board.close();
console.log(`${board.counts().completed} completed`);
