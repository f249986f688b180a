import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { publicKeyText, replaceFile } from "@aw/evidence";
import { isLocked } from "@aw/journal";
import { onFleet } from "../status/on-fleet.ts";
import { readHistory } from "../status/read.ts";
import type { Places } from "../store/places.ts";
import { readKey } from "../verify/keys.ts";
import type { FleetChoice } from "./settings.ts";

const fileOf = ({ dir }: Places) => join(dir, "fleet.json");

/** The fleet on which the board was last run, unless that was on this machine. */
export function rememberedFleet(places: Places): FleetChoice | undefined {
  return existsSync(fileOf(places)) ? JSON.parse(readFileSync(fileOf(places), "utf8")).choice : undefined;
}

/** Notes where a board is about to be run. One that is running already is only followed, and stays as it is. */
export function rememberFleet(places: Places, given: FleetChoice | undefined, { fresh = false } = {}): void {
  const file = fileOf(places);
  if (isLocked(places.lock)) return;
  if (!given) {
    // With work left on the fleet, this run is about to be refused.
    if (existsSync(file) && (fresh || onFleet(places, readHistory(places).progress).length === 0)) rmSync(file);
    return;
  }
  const choice = { ...given, trust: given.trust?.map((key) => publicKeyText(readKey(key))) };
  mkdirSync(places.dir, { recursive: true, mode: 0o700 });
  replaceFile(file, JSON.stringify({ schema: "aw/fleet/v1", choice }), { mode: 0o600 });
}
