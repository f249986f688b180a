import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Home, Places } from "../store/places.ts";

// Apart from what it protects, since a sealed folder takes no new file.
const pinOf = ({ stateDir }: Home, key: string) => join(stateDir, "pins", key);

/** A job or a run is pinned under its id, and a board under this. */
export const boardKeyOf = ({ dir }: Places) => `${basename(dirname(dir))}.${basename(dir)}`;

export const isPinned = (home: Home, key: string) => existsSync(pinOf(home, key));

export function setPin(home: Home, key: string, pinned: boolean): void {
  const file = pinOf(home, key);
  if (pinned) {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(file, `${JSON.stringify({ schema: "aw/pin/v1", at: new Date().toISOString() })}\n`, { flush: true });
  } else rmSync(file, { force: true });
}
