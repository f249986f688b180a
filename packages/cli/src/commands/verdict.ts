import { everyTask, findTask } from "@aw/engine";
import { type RequestFlags, request, warnIfEdited } from "../boards/request.ts";
import { EXIT } from "../exit.ts";
import { projectHere } from "../process/here.ts";

export const approve = (id: string, flags: RequestFlags) => decide("approve", id, flags);

export const reject = (id: string, flags: RequestFlags) => decide("reject", id, flags);

async function decide(action: "approve" | "reject", id: string, flags: RequestFlags): Promise<number> {
  const { reading, name, attempt } = findTask(await projectHere(), id, flags.board);
  if (action === "approve") warnIfEdited(reading);
  const { served, status } = await request(
    reading,
    { action, task: name, run: attempt?.run ?? null, note: flags.note },
    flags,
  );
  if (served === "stopped") return EXIT.interrupted;
  const hasLanded = everyTask(status.tasks).some((task) => task.id === name && task.status === "completed");
  return action === "reject" || hasLanded ? EXIT.done : EXIT.failed;
}
