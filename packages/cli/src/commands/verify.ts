import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  type Audit,
  boardCalled,
  findTaskOrBoard,
  type Home,
  homeOf,
  InputError,
  runsDirOf,
  verifyBoard,
  verifyRun,
} from "@aw/engine";
import { type Job, jobCalled, jobStatus } from "@aw/engine/jobs";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { jobOr } from "../job-or.ts";
import { oneLine, paint, print, printJson } from "../print/terminal.ts";
import { count } from "../print/words.ts";

export async function verify(id: string | undefined, { json, board }: Flags & { board?: string }): Promise<number> {
  const audit = await auditOf(id, board);
  const { faults, receipts, commits, unchecked } = audit;
  const ok = faults.length === 0;
  if (json) printJson({ ok, ...audit });
  else if (ok) {
    print(
      `${paint("green", "Verified")}: ${count(receipts, "receipt")}${commits > 0 ? ` and ${count(commits, "commit")}` : ""}.`,
    );
    if (unchecked.length > 0) print(`Unchecked, having no checks: ${oneLine(unchecked.join(", "))}`);
  } else {
    const lines = faults.map(({ file, problem }) => oneLine(`${file} ${problem}`));
    print(lines.join("\n"), `${paint("red", "Not verified")}: ${count(faults.length, "fault")}.`);
  }
  return ok ? EXIT.done : EXIT.failed;
}

async function auditOf(id: string | undefined, board: string | undefined): Promise<Audit> {
  const home = homeOf(process.env);
  // A run needs no repository.
  const isRun = (dir: string) => ["receipt.json", "contract.json"].some((file) => existsSync(join(dir, file)));
  const dir = id ? [join(runsDirOf(home), id), id].find(isRun) : undefined;
  const own = dir && id ? jobCalled(home, id) : undefined;
  if (own) return verifyJob(home, own);
  if (dir) return verifyRun(home, dir);

  const named = await jobOr(
    id,
    { board },
    (project) => (id && !board && boardCalled(project, id)) || findTaskOrBoard(project, id, board),
  );
  if (named.job) return verifyJob(home, named.job);
  const target = named.found;
  if (!("task" in target)) return verifyBoard(target);
  if (!target.attempt) throw new InputError("NOT_FOUND", `"${target.name}" has no run to verify.`);
  return verifyRun(home, join(runsDirOf(home), target.attempt.run));
}

/** Every attempt at the job. */
async function verifyJob(home: Home, { id, runs }: Job): Promise<Audit> {
  if ((await jobStatus(home, id)).status === "running") {
    throw new InputError("REFUSED", `The job ${id} is running, so it has no receipt yet. Run "aw wait ${id}" first.`);
  }
  const audits = await Promise.all(runs.map((run) => verifyRun(home, join(runsDirOf(home), run))));
  return { faults: audits.flatMap(({ faults }) => faults), receipts: runs.length, commits: 0, unchecked: [] };
}
