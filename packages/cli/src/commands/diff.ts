import { StringDecoder } from "node:string_decoder";
import { boardPatch, findTaskOrBoard, taskPatch } from "@aw/engine";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { paint, plain, printJson } from "../print/terminal.ts";
import { projectHere } from "../process/here.ts";

export async function diff(id: string | undefined, { json, board }: Flags & { board?: string }): Promise<number> {
  const target = findTaskOrBoard(await projectHere(), id, board);
  const stream = (write: (chunk: Buffer) => void) =>
    "task" in target ? taskPatch(target, write) : boardPatch(target, write);

  // A pipe or a file gets the exact bytes, for `git apply`.
  if (!json && !process.stdout.isTTY) {
    await stream((chunk) => process.stdout.write(chunk));
    return EXIT.done;
  }
  const decoder = new StringDecoder();
  let patch = "";
  await stream((chunk) => {
    patch += decoder.write(chunk);
  });
  if (json)
    printJson(
      "task" in target
        ? { board: target.reading.places.name, task: target.name, run: target.attempt?.run ?? null, patch }
        : { board: target.places.name, patch },
    );
  else process.stdout.write(coloured(plain(patch)) || "No changes.\n");
  return EXIT.done;
}

const coloured = (patch: string) =>
  patch.replace(/^(diff |[+-]).*/gm, (line) =>
    paint(line[0] === "+" ? "green" : line[0] === "-" ? "red" : "bold", line),
  );
