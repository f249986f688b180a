import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { saveFile } from "@aw/evidence/store";
import { ParseError } from "toml-eslint-parser";
import { InputError } from "../input/error.ts";
import { takeLock } from "../store/lock-waits.ts";
import type { Home } from "../store/places.ts";
import { type Config, configText, parseConfig } from "./config.ts";
import { applyEdit, type Edit } from "./toml-edits.ts";

/** What to change, given the configuration as it is. */
export interface Revision {
  readonly edits: readonly Edit[];
  /** Called once the new text is known to be valid, before it is saved. */
  readonly beforeSaving?: () => void;
}

/** Changes config.toml all at once or not at all, one editor at a time, and returns what it then says. */
export async function reviseConfig(home: Home, revise: (config: Config) => Revision): Promise<Config> {
  const { stateDir, configFile: file } = home;
  for (const dir of [stateDir, dirname(file)]) mkdirSync(dir, { recursive: true, mode: 0o700 });
  using _lock = await takeLock(join(stateDir, "config.lock"));
  const before = configText(file);
  const { edits, beforeSaving } = revise(parseConfig(before, file));
  const { after, config } = edited(before, file, edits);
  beforeSaving?.();
  const isCrlf = existsSync(file) && readFileSync(file).includes("\r\n");
  saveFile(file, isCrlf ? after.replaceAll("\n", "\r\n") : after, existsSync(file) ? {} : { mode: 0o600 });
  return config;
}

/** Lines cannot be added to an inline table, or taken out of one. */
function edited(before: string, file: string, edits: readonly Edit[]): { after: string; config: Config } {
  const refusal = (cause: string) =>
    new InputError(
      "REFUSED",
      `${file} was left as it is: ${cause}\nGive each provider and agent a table of its own, such as [providers.NAME], or edit the file by hand.`,
    );
  let after: string;
  let config: Config;
  try {
    after = edits.reduce(applyEdit, before);
    config = parseConfig(after, file);
  } catch (error) {
    if (!(error instanceof InputError || error instanceof ParseError)) throw error;
    throw refusal(`the change would make it invalid.\n${error.message}`);
  }
  const stuck = edits.find(
    ({ path: [top, name], value }) => top === "providers" && name && !value && Object.hasOwn(config.providers, name),
  );
  if (stuck) throw refusal(`${stuck.path.join(".")} is part of an inline table.`);
  return { after, config };
}
