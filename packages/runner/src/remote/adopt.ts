import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import {
  beginSealing,
  filesOf,
  noteChange,
  placeReceipt,
  RECEIPT_FILE,
  type RunError,
  storeAt,
  sync,
} from "@aw/evidence";
import { closeRun } from "../live/close.ts";
import { hasBegunWork } from "../record/events.ts";
import type { RunFolder } from "../record/folder.ts";
import { NOTHING_FOUND, sealRun } from "../record/seal.ts";
import type { Host, SealedRun } from "../request.ts";
import { SILENT } from "../work/work.ts";

/** The error of a run whose machine stopped answering. Its task is not to blame. */
export const WORKER_LOST = "WORKER_LOST";

const OUTCOME = "outcome.json";

/** Makes a run's folder hold exactly the sealed and verified copy in `staged`, which is on the same file system. */
export async function adoptRun(folder: RunFolder, staged: string): Promise<SealedRun> {
  const { dir } = folder;
  // File by file, since other processes are watching the folder and following its logs.
  using _sealing = beginSealing(dir);
  const files = filesOf(staged);
  for (const file of filesOf(dir)) if (!files.includes(file)) rmSync(folder.file(file));
  for (const file of files) {
    mkdirSync(dirname(folder.file(file)), { recursive: true, mode: 0o700 });
    // The sealing lock belongs to the outcome's inode.
    if (file === OUTCOME) writeFileSync(folder.file(file), readFileSync(join(staged, file)));
    else renameSync(join(staged, file), folder.file(file));
  }
  const paths = files.map((file) => folder.file(file));
  const synced = Promise.all([...new Set([dirname(dir), ...paths, ...paths.map(dirname)])].map(sync));
  const receiptSha256 = await placeReceipt(dir, readFileSync(join(staged, RECEIPT_FILE), "utf8"), synced);
  noteChange(storeAt(dirname(dirname(dir))), { kind: "run", id: basename(dir) });
  return { outcome: folder.readOutcome(), receiptSha256 };
}

/**
 * Seals, with this machine's key and as much as was mirrored, a run that brought back no result to believe. With no
 * `error`, it was interrupted. `mayHaveWorked` has an agent charged although nothing was heard of it.
 */
export async function sealWithoutResult(
  host: Host,
  folder: RunFolder,
  { error, mayHaveWorked }: { error: RunError | null; mayHaveWorked: boolean },
): Promise<SealedRun> {
  const contract = folder.readContract();
  if (!contract) throw new Error(`${folder.dir} has no contract.`);
  const findings = error?.code === WORKER_LOST ? [{ kind: "process_missing", summary: error.message } as const] : [];
  await closeRun(folder.dir, { findings, wasCutShort: true });
  const { run, board, task, base } = contract;
  const work = mayHaveWorked || hasBegunWork(folder) ? SILENT : null;
  const verdict = error ? "failed" : "interrupted";
  return sealRun(host, folder, { run, board, task, base }, { ...NOTHING_FOUND, verdict, error, work });
}
