import { homeOf, InputError } from "@aw/engine/status";
import { distrust, listKeys, ownKey, trust } from "@aw/engine/verify";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { print, printJson } from "../print/terminal.ts";

type Action = "list" | "trust" | "distrust" | undefined;

export async function key(action: Action, given: string | undefined, { json }: Flags): Promise<number> {
  const [value, text] = await answer(action, given);
  if (json) printJson(value);
  else print(text);
  return EXIT.done;
}

async function answer(action: Action, given: string | undefined): Promise<[json: object, text: string]> {
  const home = homeOf(process.env);
  if (action === undefined) {
    const own = await ownKey(home);
    return [own, own.public_key.trimEnd()];
  }
  if (action === "list") {
    const keys = listKeys(home);
    const lines = keys.map(({ id, own }) => `${id}  ${own ? "this machine's" : "trusted"}`);
    return [{ keys }, lines.join("\n") || 'There are no keys yet. "aw key" makes one.'];
  }
  if (given === undefined)
    throw new InputError("INVALID_ARGUMENT", `Name the key: aw key ${action} ${action === "trust" ? "FILE" : "ID"}`);
  const id = { trust, distrust }[action](home, given);
  return [{ id, trusted: action === "trust" }, `The key ${id} is ${action === "trust" ? "now" : "no longer"} trusted.`];
}
