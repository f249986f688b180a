import { homeOf, InputError, type Reading } from "@aw/engine/status";
import {
  type Collection,
  collect,
  findTarget,
  parseAge,
  removeSession,
  removeTarget,
  pin as setPin,
} from "@aw/engine/tidy";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { printSweep } from "../print/sweep.ts";
import { oneLine, print, printJson } from "../print/terminal.ts";
import { userName } from "../process/user.ts";

export async function pin(name: string, { json, remove }: Flags & { remove?: boolean }): Promise<number> {
  const target = await findTarget(name, process.cwd(), process.env);
  setPin(homeOf(process.env), target, !remove);
  if (json) printJson({ kind: target.kind, name: target.name, pinned: !remove });
  else print(`${remove ? "Unpinned" : "Pinned"} the ${target.kind} ${oneLine(target.name)}.`);
  return EXIT.done;
}

export async function gc(flags: Flags & Collection & { olderThan?: string }): Promise<number> {
  const olderThanMs = flags.olderThan === undefined ? undefined : parseAge(flags.olderThan);
  printSweep(await collect(homeOf(process.env), { ...flags, olderThanMs, env: process.env }), flags);
  return EXIT.done;
}

async function fleetOf({ project, places }: Reading) {
  const [{ lastRunnerOf }, { configFrom }] = await Promise.all([
    import("../boards/fleet.ts"),
    import("../input/plan.ts"),
  ]);
  return await lastRunnerOf({ project, config: configFrom(), board: places.name }).catch((error) => {
    const cure = `If that fleet is gone for good: aw rm ${places.name} --no-temporal`;
    throw new InputError(
      "REFUSED",
      `The board has work on a fleet, which cannot be stopped. ${error.message}\n${cure}`,
    );
  });
}

export async function rm(
  name: string | undefined,
  flags: Flags & { session?: string; temporal?: boolean },
): Promise<number> {
  const home = homeOf(process.env);
  if (name !== undefined && flags.session === undefined) {
    const target = await findTarget(name, process.cwd(), process.env);
    const connect = target.kind === "board" && flags.temporal !== false ? () => fleetOf(target.reading) : undefined;
    printSweep(await removeTarget(home, target, { by: userName(), connect }), flags);
  } else if (name === undefined && flags.session !== undefined) {
    printSweep(await removeSession(home, flags.session), flags);
  } else throw new InputError("INVALID_ARGUMENT", "Name a job, a run or a board, or else give --session ID.");
  return EXIT.done;
}
