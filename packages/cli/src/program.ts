import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { control } from "./groups/control.ts";
import { daily } from "./groups/daily.ts";
import { evaluate } from "./groups/evaluate.ts";
import { evidence } from "./groups/evidence.ts";
import { plugins } from "./groups/extend.ts";
import { fleet } from "./groups/fleet.ts";
import { handOver } from "./groups/hand-over.ts";
import { aroundLaunches } from "./groups/launches.ts";
import { lead, serve } from "./groups/lead.ts";
import { packs, plans } from "./groups/plans.ts";
import { providers } from "./groups/providers.ts";
import { setUp } from "./groups/set-up.ts";
import { start } from "./groups/start.ts";
import { tasks } from "./groups/tasks.ts";
import { verdicts } from "./groups/verdicts.ts";
import { NO_PLUGINS } from "./plugins/switch.ts";

const EPILOGUE = `
Start with:
  aw run -p "fix the date parser" --check "npm test"
  aw init && aw run plan.yaml

Exit codes: 0 done, 1 failed, 2 bad input, 3 waiting for a person, 124 timed out, 130 interrupted.`;

/** If `only` is one of the daily commands, the rest are left out: defining them all takes a twentieth of its time. */
export function buildProgram(only?: string): Command {
  const program = new Command("aw")
    .description("Make for coding agents: runs a plan of tasks in parallel, checks each, and lands it on a branch.")
    .version(manifest.version)
    .option(NO_PLUGINS, "load no plugin, whatever the configuration enables")
    .helpCommand(false)
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .addHelpText("after", EPILOGUE)
    .configureOutput({ outputError: () => undefined })
    .exitOverride();
  daily(program);
  if (program.commands.some((command) => command.name() === only)) return program;
  for (const addGroup of [
    handOver,
    verdicts,
    control,
    lead,
    start,
    evidence,
    plans,
    packs,
    tasks,
    evaluate,
    providers,
    aroundLaunches,
    plugins,
    serve,
    fleet,
    setUp,
  ])
    addGroup(program);
  return program;
}
