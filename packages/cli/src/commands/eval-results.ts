import { resolve } from "node:path";
import { homeOf, InputError } from "@aw/engine";
import {
  boardNameOf,
  type CompareOptions,
  cohortCalled,
  csvOf,
  htmlOf,
  joinCohorts,
  listEvaluations,
  markdownOf,
  type Report,
  reportOn,
  rowOf,
  scoreRun,
} from "@aw/eval";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { added } from "../plugins/added.ts";
import { type FormatFlags, formatOf, saveOutput } from "../print/formats.ts";
import { exact, print, printJson } from "../print/terminal.ts";
import { ledgerText, scoreLines } from "../print/trials.ts";
import { projectHere } from "../process/here.ts";
import { evidenceCalled } from "../targets/named-evidence.ts";

const cohortsCalled = (names: readonly (string | undefined)[]) =>
  Promise.all(names.map((name) => cohortCalled(name, projectHere, added.scorers)));

const jsonText = (value: unknown) => `${exact(JSON.stringify(value))}\n`;

/** Prints or writes one of `formats`. The first is the default. */
function emit(formats: Record<string, () => string>, flags: FormatFlags): number {
  const format = formatOf(Object.keys(formats), flags);
  const text = formats[format]?.() ?? "";
  if (!flags.output) process.stdout.write(text);
  else {
    saveOutput(flags.output, text);
    if (flags.json) printJson({ file: resolve(flags.output), format });
  }
  return EXIT.done;
}

function emitReport(found: Report, flags: FormatFlags, isBrief: boolean): number {
  const markdown = () => markdownOf(found, { isBrief });
  return emit(
    { markdown, json: () => jsonText(found), csv: () => csvOf(found.trials), html: () => htmlOf(found) },
    flags,
  );
}

export async function report(evaluation: string | undefined, flags: FormatFlags): Promise<number> {
  const { name, trials, method } = await cohortCalled(evaluation, projectHere, added.scorers);
  return emitReport(reportOn(name, trials, method), flags, false);
}

export async function compare(
  names: string[],
  flags: FormatFlags & CompareOptions & { arm?: string[] },
): Promise<number> {
  const cohorts = await cohortsCalled(names.length > 0 ? names : [undefined]);
  const { seed = cohorts[0]?.method.seed, threshold = cohorts[0]?.method.threshold, resamples } = flags;
  if (resamples !== undefined && (resamples < 1000 || resamples > 1_000_000)) {
    throw new InputError(
      "INVALID_ARGUMENT",
      "--resamples takes 1000 to 1000000. With fewer, the interval's ends are noise.",
    );
  }
  const title = cohorts.map(({ name }) => name).join(", ");
  const found = reportOn(title, joinCohorts(cohorts, flags.arm), { seed, threshold, resamples });
  if (found.arms.length < 2)
    throw new InputError("INVALID_ARGUMENT", "It takes two arms to compare. Name another arm or evaluation.");
  return emitReport(found, flags, true);
}

export async function ledger(names: string[], flags: FormatFlags): Promise<number> {
  const wanted = names.length > 0 ? names : listEvaluations(await projectHere()).map(({ name }) => boardNameOf(name));
  const trials = (await cohortsCalled(wanted)).flatMap((cohort) => cohort.trials);
  const json = () => jsonText({ schema: "aw/eval-ledger/v1", trials: trials.map(rowOf) });
  return emit({ text: () => ledgerText(trials), json, csv: () => csvOf(trials) }, flags);
}

export async function score(name: string, { scorer, board, json }: Flags & { scorer?: string[]; board?: string }) {
  const evidence = await evidenceCalled(name, board, "task");
  const dir = "dirs" in evidence ? evidence.dirs.at(-1) : undefined;
  if (!dir)
    throw new InputError(
      "INVALID_ARGUMENT",
      `"${name}" is a board. Name one of its tasks or runs, or use "aw eval report".`,
    );
  const found = await scoreRun({ ...homeOf(process.env), env: process.env }, dir, {
    scorers: added.scorers,
    only: scorer,
  });
  if (json) printJson(found);
  else print(...scoreLines(found));
  return found.verdict === "pass" ? EXIT.done : EXIT.failed;
}
