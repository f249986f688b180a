import { examine, findProject, rehearse } from "@aw/engine";
import { requireDriver } from "@aw/index";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { configFrom, type PlanFlags, planFrom } from "../input/plan.ts";
import { pluginFindings } from "../plugins/listing.ts";
import { oneLine, paint, print, printJson } from "../print/terminal.ts";
import { interruption } from "../process/interrupt.ts";

const TONES = { ok: "green", warning: "yellow", error: "red" } as const;

function index(): string {
  requireDriver();
  return "better-sqlite3, built";
}

async function rehearsal(file: string, flags: PlanFlags, signal: AbortSignal) {
  const config = configFrom();
  const [plan, project] = [await planFrom(file, flags, config), await findProject(process.cwd(), process.env)];
  return rehearse(plan, { project, config, signal });
}

export async function doctor(file: string | undefined, { json, set }: Flags & PlanFlags): Promise<number> {
  const signal = interruption();
  const findings = [
    ...(await examine(process.cwd(), process.env, {
      index,
    })),
    ...pluginFindings(),
  ];
  if (file !== undefined) findings.push(...(await rehearsal(file, { set }, signal)));
  if (signal.aborted) return EXIT.interrupted;
  const ok = findings.every(({ level }) => level !== "error");
  const width = Math.max(...findings.map(({ name }) => name.length));
  if (json) printJson({ ok, findings });
  else
    print(
      ...findings.map(
        ({ name, level, detail }) =>
          `${paint(TONES[level], level.padEnd(7))}  ${name.padEnd(width)}  ${oneLine(detail)}`,
      ),
    );
  return ok ? EXIT.done : EXIT.failed;
}
