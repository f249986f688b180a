import type { Command } from "commander";
import { catalogueOf, listed, rootOf } from "../catalogue/catalogue.ts";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { snakeCased } from "../print/snake-case.ts";
import { print, printJson } from "../print/terminal.ts";

const WIDEST_USAGE = 40;

export function commands({ json }: Flags, self: Command): number {
  const program = rootOf(self);
  const root = catalogueOf(program);
  const entries = listed(root);
  if (json) {
    printJson({
      schema: "aw/commands/v1",
      version: program.version(),
      exit_codes: snakeCased(EXIT),
      options: root.options,
      commands: entries,
    });
  } else print(...entries.map(({ usage, summary }) => `${usage.padEnd(WIDEST_USAGE)}  ${summary}`));
  return EXIT.done;
}
