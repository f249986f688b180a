import { resolve } from "node:path";
import { homeOf } from "@aw/engine";
import { expandHome, type FleetChoice, fleetOptions, machineOf, policyOf } from "@aw/engine/fleet";
import type { WorkerEvent } from "@aw/temporal";
import { withTemporal } from "../boards/fleet.ts";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { configFrom } from "../input/plan.ts";
import { oneLine, print, printJson } from "../print/terminal.ts";
import { timeOfDay } from "../print/words.ts";
import { interruption } from "../process/interrupt.ts";

const DEFAULT_SLOTS = 4;

export async function worker(flags: Flags & FleetChoice & { slots?: number; copyFrom?: string }): Promise<number> {
  const { env } = process;
  const [signal, home, config] = [interruption(), homeOf(env), configFrom()];
  const options = {
    ...fleetOptions(flags, config, env),
    stateDir: home.stateDir,
    slots: flags.slots ?? config.fleet?.slots ?? DEFAULT_SLOTS,
    copyFrom: resolve(flags.copyFrom ?? expandHome(config.fleet?.copy_from ?? ".", env)),
    machine: machineOf(home, config, env),
    policy: policyOf(config.supervisor),
    signal,
    onEvent(event: WorkerEvent) {
      if (flags.json) printJson(event);
      else print(`${timeOfDay()}  ${oneLine(lineOf(event))}`);
    },
  };
  signal.addEventListener("abort", () => console.error("Handing back its tasks. Ctrl-C again leaves at once."));
  await withTemporal(({ runWorker }) => runWorker(options));
  return EXIT.done;
}

function lineOf(event: WorkerEvent): string {
  switch (event.type) {
    case "ready":
      return `${event.name} serves the queue "${event.queue}", ${event.slots} at a time. Its key is ${event.key.slice(0, 16)}.`;
    case "started":
      return `started ${event.board}/${event.task} (${event.run})`;
    case "ended":
      return `${event.verdict === "too-late" ? "too late with" : event.verdict} ${event.board}/${event.task} (${event.run})`;
    case "trouble":
      return `${event.run ? `${event.run}: ` : ""}${event.message}`;
  }
}
