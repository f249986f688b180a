import { existsSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import {
  BOARD_PREDICATE,
  type BoardSummary,
  digest,
  type Fault,
  noteChange,
  type PublicKey,
  placeReceipt,
  RECEIPT_FILE,
  readPlainFile,
  readReceipt,
  type SigningKey,
  type Statement,
  signStatement,
  storeAt,
} from "@aw/evidence";
import type { Home, Places } from "../store/places.ts";
import type { Progress } from "../store/progress.ts";
import type { Entry } from "../store/records.ts";
import { logFileOf } from "../store/task-log.ts";
import { nameOf, type Tasks } from "../store/tasks.ts";

const JOURNAL_LIMIT = 2 ** 31 - 1;

/** What only an engine writes. It seals the board before it ends, so none of these can follow the seal. */
const SEALED_TYPES: readonly Entry["type"][] = [
  "engine-started",
  "opened",
  "planned",
  "dispatched",
  "withdrawn",
  "sealed",
  "rechecking",
  "refused",
  "landed",
  "rewound",
  "rebased",
  "superseded",
  "approved",
  "rejected",
];

export const boardReceiptOf = ({ dir }: Places) => join(dir, RECEIPT_FILE);

/** The board's two journals, which hold its plan and all that was done about it. */
export const journalsOf = (places: Places, { opened }: Progress): string[] =>
  [places.ledger, logFileOf(places, opened.log)].filter((file) => existsSync(file));

interface OpenBoard {
  readonly places: Places;
  readonly progress: Progress;
  readonly board: Tasks;
}

/** Signs the board's journals as far as they go, and a summary of them. The caller holds the engine lock. */
export async function sealBoard(home: Home, open: OpenBoard, key: SigningKey): Promise<void> {
  const { places, progress } = open;
  const earlier = await readReceipt(boardReceiptOf(places), [key]);
  // To sign again over a journal that was edited would hide the edit.
  const isSameBoard = typeof earlier !== "string" && earlier.statement.predicate.id === progress.opened.board;
  if (isSameBoard && journalFaults(places, earlier.statement, false).length > 0) return;

  const subject = journalsOf(places, progress).map((file) => {
    const all = readFileSync(file);
    const bytes = all.lastIndexOf("\n") + 1;
    return {
      name: relative(places.dir, file),
      digest: { sha256: digest(all.subarray(0, bytes)) },
      annotations: { bytes },
    };
  });
  await placeReceipt(
    places.dir,
    signStatement({ subject, predicateType: BOARD_PREDICATE, predicate: summaryOf(open) }, key),
  );
  const store = storeAt(home.stateDir);
  noteChange(store, { kind: "board", id: relative(store.boards, places.dir) });
}

function summaryOf({ places, progress, board }: OpenBoard): BoardSummary {
  const { opened, plan, base, tip, attempts, approvals, landings } = progress;
  return {
    schema: "aw/board-summary/v1",
    id: opened.board,
    name: places.name,
    opened_at: opened.at,
    sealed_at: new Date().toISOString(),
    plan_sha256: plan?.digest ?? "",
    base,
    tip,
    tasks: board.list().map((task) => ({
      task: nameOf(task),
      status: task.status,
      failed: task.workerFailed,
      commit: landings.get(task.id)?.landing.commit ?? null,
    })),
    attempts: [...attempts.values()].map(({ task, run, sealed }) => ({
      task,
      run,
      receipt_sha256: sealed?.receipt ?? null,
    })),
    approvals: approvals.map(({ task, run, by, at }) => ({ task, run, by, at })),
    landings: [...landings.values()].map(({ task, landing: { run, commit, tree } }) => ({ task, run, commit, tree })),
  };
}

/** Checks the board's receipt. One that is not `isAtRest` may have none yet, or one from before it was started afresh. */
export async function verifyBoardReceipt(
  places: Places,
  { opened }: Progress,
  trusted: readonly PublicKey[],
  isAtRest: boolean,
): Promise<{ faults: Fault[]; sha256?: string }> {
  const file = boardReceiptOf(places);
  const receipt = await readReceipt(file, trusted);
  const fault = (problem: string, mayBe = false) => ({ faults: mayBe ? [] : [{ file, problem }] });
  if (typeof receipt === "string") return fault(receipt, receipt === "is missing" && !isAtRest);
  const { statement, sha256 } = receipt;
  if (statement.predicateType !== BOARD_PREDICATE || statement.predicate.id !== opened.board) {
    return fault("is not this board's receipt", !isAtRest);
  }
  return { faults: journalFaults(places, statement, isAtRest), sha256 };
}

function journalFaults(places: Places, { subject }: Statement, isAtRest: boolean): Fault[] {
  return subject.flatMap(({ name, digest: { sha256 }, annotations }) => {
    const file = join(places.dir, name);
    const all = readPlainFile(file, JOURNAL_LIMIT);
    if (typeof all === "string") return { file, problem: all };
    if (digest(all.subarray(0, annotations?.bytes)) !== sha256) return { file, problem: "was changed after sealing" };
    const later =
      isAtRest && file === places.ledger ? all.subarray(annotations?.bytes).toString().split("\n").slice(0, -1) : [];
    const added = later.map((line) => JSON.parse(line).type).find((type) => SEALED_TYPES.includes(type));
    return added ? { file, problem: `has a record, "${added}", that was added after sealing` } : [];
  });
}
