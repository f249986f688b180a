import { join } from "node:path";
import { claudeHome } from "../../sandbox/credentials.ts";
import type { Job } from "../adapter.ts";
import { readUserFile } from "../user-files.ts";

/** In these rules, one leading slash stands for the folder of the settings file, and two for the root. */
const BESIDE_SETTINGS = /^(?:Read|Edit|Write)\((?=\/(?!\/))/;

/** What the user's own settings forbid claude. Running it through aw must not allow more. */
export function userDenials({ hostEnv }: Job): string[] {
  const folder = claudeHome(hostEnv);
  const { permissions } = readUserFile<{ permissions: { deny?: unknown } }>(join(folder, "settings.json"));
  return [permissions?.deny]
    .flat()
    .filter((rule) => typeof rule === "string")
    .map((rule) => rule.replace(BESIDE_SETTINGS, (start) => `${start}/${folder}`));
}
