import { existsSync } from "node:fs";
import { homeOf, InputError } from "@aw/engine/status";
import { type Audit, readKey, verifyBoard, verifyRuns } from "@aw/engine/verify";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { auditLines } from "../print/audit.ts";
import { printOutcome, unverified } from "../print/outcome.ts";
import { print } from "../print/terminal.ts";
import { evidenceCalled } from "../targets/named-evidence.ts";

interface VerifyFlags extends Flags {
  readonly board?: string;
  readonly key?: string[];
}

const FILE_LIKE = /^\.{0,2}\/|\.tar$/;

export async function verify(name: string | undefined, flags: VerifyFlags): Promise<number> {
  const audit = await auditOf(name, flags);
  const ok = audit.faults.length === 0;
  if (flags.json) printOutcome(audit, unverified(audit.faults));
  else print(auditLines(audit).join("\n"));
  return ok ? EXIT.done : EXIT.failed;
}

async function auditOf(name: string | undefined, { board, key }: VerifyFlags): Promise<Audit> {
  const home = { ...homeOf(process.env), env: process.env };
  const keys = key?.map(readKey);
  if (name !== undefined && existsSync(name)) {
    const { isArchive, verifyArchive } = await import("@aw/engine/export");
    if (isArchive(name)) return verifyArchive(home, name, keys);
  }
  const evidence = await evidenceCalled(name, board, "board").catch((error) => {
    // Only now, since a board or a task may have such a name.
    const isMissingFile = name !== undefined && FILE_LIKE.test(name) && !existsSync(name);
    const isUnknown = ["NOT_FOUND", "NO_REPOSITORY"].includes(error.code);
    throw isMissingFile && isUnknown ? new InputError("NOT_FOUND", `There is no file ${name}.`) : error;
  });
  return "board" in evidence ? verifyBoard(evidence.board, keys) : verifyRuns(home, evidence.dirs, keys);
}
