import { decidePermission, waitingPermissions } from "@aw/runner/live";
import { EXIT } from "../exit.ts";
import { callText, permissionLines } from "../print/live.ts";
import { print, printJson } from "../print/terminal.ts";
import { userName } from "../process/user.ts";
import { runCalled, type TargetFlags } from "../targets/run-target.ts";

const decide =
  (decision: "allow" | "deny") =>
  async (name: string, request: string | undefined, flags: TargetFlags & { note?: string }): Promise<number> => {
    const { folder } = await runCalled(name, flags);
    const decided = await decidePermission(folder.dir, request, { decision, by: userName(), note: flags.note });
    if (flags.json) printJson(decided);
    else print(`${decision === "allow" ? "Allowed, this once," : "Denied"} ${callText(decided)}`);
    return EXIT.done;
  };

export const [allow, deny] = [decide("allow"), decide("deny")];

export async function list(name: string, flags: TargetFlags): Promise<number> {
  const requests = waitingPermissions((await runCalled(name, flags)).folder.dir);
  if (flags.json) printJson({ requests });
  else if (requests.length === 0) print("No request is waiting.");
  else print(...requests.flatMap((request) => permissionLines(request, name)));
  return EXIT.done;
}
