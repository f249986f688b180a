import { type BoardMerge, type MergeOptions, mergeBoard } from "@aw/engine/review";
import { findBoard } from "@aw/engine/status";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { auditLines } from "../print/audit.ts";
import { printOutcome, unverified } from "../print/outcome.ts";
import { paint, plain, print } from "../print/terminal.ts";
import { count, short } from "../print/words.ts";
import { projectHere } from "../process/here.ts";

export async function merge(name: string | undefined, { json, ...options }: Flags & MergeOptions): Promise<number> {
  const reading = findBoard(await projectHere(), name);
  const result = await mergeBoard(reading, options);
  const error = result.merged
    ? undefined
    : (unverified(result.audit.faults) ?? { code: "NOT_MERGED", message: result.refusals.join(" ") });
  if (json) printOutcome({ board: reading.places.name, ...result }, error);
  else print(...auditLines(result.audit), ...mergeLines(result));
  return result.merged ? EXIT.done : EXIT.failed;
}

function mergeLines(result: BoardMerge): string[] {
  if (!result.merged) return [...result.refusals.map(plain), `${paint("red", "Not merged")}. Nothing was changed.`];
  const warnings = result.invalid_completions.map(
    (task) => `${paint("yellow", "Warning")}: the completion of "${plain(task)}" is invalid.`,
  );
  if (result.combined) warnings.unshift("Each branch passed its checks, but no check has run on them together.");
  const branch = result.from;
  if (result.how === "applied") {
    if (result.paths.length === 0) return [`Your files already have all of ${branch}.`];
    return [
      `${paint("green", "Applied")} ${branch} to ${count(result.paths.length, "file")}. Nothing was staged or committed.`,
      ...(result.exact ? [] : ["Your files had moved on, so no check has run on the two together."]),
      ...warnings,
    ];
  }
  const { how, into, commit, brought_along } = result;
  if (how === "already") return [plain(`${into} already has all of ${branch}.`)];
  return [
    `${paint("green", "Merged")} ${branch} into ${plain(into)}, which is now at ${short(commit)}.`,
    ...(how === "merge" ? ["Your branch had moved on, so no check has run on the two together."] : []),
    ...(brought_along > 0 ? [`It also brought ${count(brought_along, "commit")} that the board started from.`] : []),
    ...warnings,
  ];
}
