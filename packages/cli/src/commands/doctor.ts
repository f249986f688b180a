import { examine, rehearse } from "@aw/engine";
import { requireDriver } from "@aw/index";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { configFrom, type PlanFlags, planFrom } from "../input/plan.ts";
import { pluginFindings } from "../plugins/listing.ts";
import { printOutcome, problemOf } from "../print/outcome.ts";
import { oneLine, paint, print } from "../print/terminal.ts";
import { projectHere } from "../process/here.ts";
import { interruption } from "../process/interrupt.ts";

const TONES = { ok: "green", warning: "yellow", error: "red" } as const;

function index(): string {
  requireDriver();
  return "better-sqlite3, built";
}

async function rehearsal(file: string, flags: PlanFlags, signal: AbortSignal) {
  const config = configFrom(flags);
  const [plan, project] = [await planFrom(file, flags, config), await projectHere()];
  return rehearse(plan, { project, config, signal });
}

export async function doctor(file: string | undefined, { json, ...flags }: Flags & PlanFlags): Promise<number> {
  const signal = interruption();
  const findings = [
    ...(await examine(process.cwd(), process.env, {
      index,
    })),
    ...pluginFindings(),
  ];
  if (file !== undefined) findings.push(...(await rehearsal(file, flags, signal)));
  if (signal.aborted) return EXIT.interrupted;
  const errors = findings.flatMap(({ name, level, detail }) => (level === "error" ? `${name}: ${detail}` : []));
  const width = Math.max(...findings.map(({ name }) => name.length));
  if (json) printOutcome({ findings }, problemOf("NOT_READY", errors));
  else
    print(
      ...findings.map(
        ({ name, level, detail }) =>
          `${paint(TONES[level], level.padEnd(7))}  ${name.padEnd(width)}  ${oneLine(detail)}`,
      ),
    );
  return errors.length === 0 ? EXIT.done : EXIT.failed;
}
