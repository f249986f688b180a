import { findProject, findTask, isPlanEdited } from "@aw/engine";
import { EXIT } from "../exit.ts";
import { configFrom } from "../plan-input.ts";
import { type RequestFlags, request } from "../request.ts";

export async function retry(id: string, flags: RequestFlags): Promise<number> {
  const { reading, name } = findTask(await findProject(process.cwd(), process.env), id, flags.board);
  const isEdited = isPlanEdited(reading, configFrom());
  if (isEdited) console.error('The plan was edited after it was run. Only "aw run" takes up the edits.');

  const asks = { action: "retry", task: name, note: flags.note } as const;
  const { served, status } = await request(reading, asks, { ...flags, runRetried: !isEdited });
  if (served === "stopped") return EXIT.interrupted;
  const hasFailed = status.tasks.some((task) => task.id === name && task.error);
  return served === "settled" && hasFailed ? EXIT.failed : EXIT.done;
}
