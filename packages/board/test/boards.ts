import { join } from "node:path";
import { Board } from "@aw/board";
import { scratch } from "@aw/testkit";
import { execa } from "execa";
import { onTestFinished } from "vitest";

export const worker = { agentType: "coder" };
export const root = { actor: "root" };
export const system = { actor: "system" };

export const newLocation = () => ({ dir: scratch(), session: "s" });
export const logOf = ({ dir, session }) => join(dir, `${session}.jsonl`);
export const idsOf = (tasks) => tasks.map(({ id }) => id);

export async function open(location = newLocation()) {
  const board = await Board.open(location);
  onTestFinished(() => board.close());
  return board;
}

/** Takes a pending worker task to `verifying`. */
export async function work(board, id, report = {}) {
  const { attempt } = await board.dispatch(id, "w");
  return board.completeWork(id, { attempt, result: "ok", failed: false, ...report });
}

const built = new URL("../dist/index.js", import.meta.url).href;

/** Runs `source` in a real process with `board` open, and gives what it returns. `shell` runs first, to set limits. */
export async function inProcess(location, source, shell = ":") {
  const script = `import { Board } from "${built}";
    const board = await Board.open(${JSON.stringify(location)});
    console.log(JSON.stringify((await (async () => { ${source} })()) ?? null));
    await board.close();`;
  const node = [process.execPath, "--input-type=module", "-e", script];
  return JSON.parse((await execa("sh", ["-c", `${shell}; exec "$@"`, "sh", ...node])).stdout);
}
