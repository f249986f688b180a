import { homeOf } from "@aw/engine/status";
import { type Filters, type QueryName, RunIndex } from "@aw/index";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { printOutcome, problemOf, unverified } from "../print/outcome.ts";
import { freshnessLine, printRows, type RowFlags, rowFormatOf } from "../print/rows.ts";
import { oneLine, paint, plain, print, printJson } from "../print/terminal.ts";
import { count } from "../print/words.ts";

type QueryFlags = RowFlags & Omit<Filters, "since"> & { readonly since?: string };

const TABLE_ROWS = 50;

const index = () => new RunIndex(homeOf(process.env).stateDir);

export async function query(name: QueryName, { json, format, since, ...filters }: QueryFlags): Promise<number> {
  const most = rowFormatOf({ json, format }) !== "text" || filters.limit ? undefined : TABLE_ROWS;
  const from = since === undefined ? undefined : (await import("../input/time-flag.ts")).pastTime("--since", since);
  // One more than is shown tells whether there are more.
  const answer = await index().query(name, { limit: most && most + 1, ...filters, since: from });
  await printRows(answer, { json, format }, { name, most });
  return EXIT.done;
}

export const stats = (flags: QueryFlags) => query("stats", flags);

export async function sql(select: string, flags: RowFlags): Promise<number> {
  await printRows(await index().sql(select), flags);
  return EXIT.done;
}

export async function status({ json }: Flags): Promise<number> {
  const found = await index().status();
  if (json) printJson(found);
  else print(`${count(found.runs, "run")} and ${count(found.boards, "board")}.`, freshnessLine(found));
  return EXIT.done;
}

export const sync = (flags: Flags) => read("sync", flags);

export const rebuild = (flags: Flags) => read("rebuild", flags);

async function read(how: "sync" | "rebuild", { json }: Flags): Promise<number> {
  const found = await index()[how]();
  const error = problemOf("NOT_VERIFIED", found.state === "incomplete" ? [plain(freshnessLine(found))] : []);
  if (json) printOutcome(found, error);
  else print(`Read ${count(found.read, "folder")}.`, freshnessLine(found));
  return error ? EXIT.failed : EXIT.done;
}

export async function verify({
  json,
  full,
  review: run,
}: Flags & { full?: boolean; review?: string }): Promise<number> {
  const audit = await index().verify({ full });
  const review = run === undefined ? undefined : await index().review(run);
  const { problems: faults, ...facts } = audit;
  const error = unverified(faults) ?? problemOf("NOT_READY", review?.reasons ?? []);
  if (json) printOutcome({ ...facts, faults, ...review }, error);
  else {
    const verdict = audit.valid ? paint("green", "Valid") : paint("red", "Not valid");
    const fitness =
      review &&
      (review.review_valid
        ? "is intact, passed and reviewed"
        : `is not ready to be accepted: ${review.reasons.join("; ")}`);
    const lines = [
      ...faults.map(({ file, problem }) => oneLine(`${file} ${problem}`)),
      `${verdict}: compared with ${full ? "every byte" : "the receipts"} of ${count(audit.sources, "folder")}.`,
      ...(fitness ? [oneLine(`The run ${run} ${fitness}.`)] : []),
      freshnessLine(audit.freshness),
    ];
    print(lines.join("\n"));
  }
  return audit.valid && review?.review_valid !== false ? EXIT.done : EXIT.failed;
}
