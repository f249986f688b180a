import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { claudeHome } from "../../sandbox/credentials.ts";
import { isWithin } from "../../sandbox/rules.ts";
import type { Job } from "../adapter.ts";
import { foldersDownTo } from "../instructions.ts";
import { readUserFile } from "../user-files.ts";

/** In these rules, one leading slash stands for the settings' own folder or project, and two for the root. */
const ANCHORED = /^(?:Read|Edit|Write)\((?=\/(?!\/))/;
const IN_REPOSITORY = [".claude/settings.json", ".claude/settings.local.json"];
/** The rules travel in one argument. */
const LIMIT_BYTES = 32 * 1024;

type Settings = { permissions: { deny?: unknown } };

/** What the user's settings and the repository's forbid claude. Running it through aw must not allow more. */
export function denialsFor({ hostEnv, cwd }: Job): string[] {
  const home = claudeHome(hostEnv);
  const rulesOf = (folder: string) =>
    IN_REPOSITORY.flatMap((file) => rulesIn(repositorySettings(folder, file), folder));
  return [
    ...rulesIn(readUserFile<Settings>(join(home, "settings.json")), home),
    // A missing folder is reported when the agent is started.
    ...(existsSync(cwd) ? foldersDownTo(realpathSync(cwd)) : []).flatMap(rulesOf),
  ];
}

const rulesIn = ({ permissions }: Partial<Settings>, anchor: string) =>
  [permissions?.deny]
    .flat()
    .filter((rule) => typeof rule === "string")
    .map((rule) => rule.replace(ANCHORED, (start) => `${start}/${anchor}`));

/** A task may have written it, and the host reads it outside the sandbox. */
function repositorySettings(root: string, file: string): Partial<Settings> {
  if (!existsSync(join(root, file))) return {};
  const path = realpathSync(join(root, file));
  const stats = statSync(path);
  if (!isWithin(path, root) || !stats.isFile() || stats.size > LIMIT_BYTES) return {};
  try {
    return Object(JSON.parse(readFileSync(path, "utf8").trim()));
  } catch {
    // Nor does claude take any rule from settings that it cannot parse.
    return {};
  }
}
