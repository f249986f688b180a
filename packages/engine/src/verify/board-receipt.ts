import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import {
  BOARD_PREDICATE,
  type BoardSummary,
  boardSummarySchema,
  type Fault,
  journalSubject,
  noteChange,
  type PublicKey,
  placeReceipt,
  RECEIPT_FILE,
  readReceipt,
  type SigningKey,
  type Statement,
  signStatement,
  storeAt,
  verifyJournals,
} from "@aw/evidence";
import type { Home, Places } from "../store/places.ts";
import type { Progress } from "../store/progress.ts";
import type { Entry } from "../store/records.ts";
import { logFileOf } from "../store/task-log.ts";
import type { Tasks } from "../store/tasks.ts";
import { changedTasks, isShared, summariseTasks } from "./tasks.ts";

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

/** What a board's two journals say. */
export interface Journals {
  readonly places: Places;
  readonly progress: Progress;
  readonly tasks: Tasks;
}

/** Signs the board's journals as far as they go, and a summary of them. The caller holds the engine lock. */
export async function sealBoard(home: Home, open: Journals, key: SigningKey): Promise<void> {
  const { places, progress } = open;
  const earlier = readReceipt(boardReceiptOf(places), [key]);
  // To sign again over a journal that was edited would hide the edit.
  const isSameBoard = typeof earlier !== "string" && earlier.statement.predicate.id === progress.opened.board;
  if (isSameBoard && verifyJournals(places.dir, earlier.statement).faults.length > 0) return;

  const subject = journalsOf(places, progress).map((file) => journalSubject(places.dir, relative(places.dir, file)));
  await placeReceipt(
    places.dir,
    signStatement({ subject, predicateType: BOARD_PREDICATE, predicate: summaryOf(open) }, key),
  );
  const store = storeAt(home.stateDir);
  noteChange(store, { kind: "board", id: relative(store.boards, places.dir) });
}

function summaryOf({ places, progress, tasks }: Journals): BoardSummary {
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
    tasks: summariseTasks(tasks, progress),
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
export function verifyBoardReceipt(
  journals: Journals,
  trusted: readonly PublicKey[],
  isAtRest: boolean,
): { faults: Fault[]; sha256?: string } {
  const { places, progress } = journals;
  const file = boardReceiptOf(places);
  const receipt = readReceipt(file, trusted);
  const fault = (problem: string, mayBe = false) => ({ faults: mayBe ? [] : [{ file, problem }] });
  if (typeof receipt === "string") return fault(receipt, receipt === "is missing" && !isAtRest);
  const { statement, sha256 } = receipt;
  if (statement.predicateType !== BOARD_PREDICATE || statement.predicate.id !== progress.opened.board) {
    return fault("is not this board's receipt", !isAtRest);
  }
  const faults = journalFaults(journals, statement, isAtRest);
  return { faults: faults.length > 0 || !isAtRest ? faults : taskFaults(journals, statement), sha256 };
}

function journalFaults({ places, progress }: Journals, statement: Statement, isAtRest: boolean): Fault[] {
  const { dir, ledger } = places;
  const log = logFileOf(places, progress.opened.log);
  const { faults, later } = verifyJournals(dir, statement);
  const gainedBy = (file: string) => (isAtRest && later.get(relative(dir, file))) || [];
  const added = gainedBy(ledger)
    .map((line) => JSON.parse(line).type)
    .find((type) => SEALED_TYPES.includes(type));
  const hasGrown = !isShared(progress) && gainedBy(log).length > 0;
  return [
    ...faults.map(({ file, problem }) => ({ file: join(dir, file), problem })),
    ...(added ? [{ file: ledger, problem: `has a record, "${added}", that was added after sealing` }] : []),
    ...(hasGrown ? [{ file: log, problem: "has a record that was added after sealing" }] : []),
  ];
}

/** The tasks may have been read from the log's snapshot, which is not signed. */
function taskFaults({ places, progress, tasks }: Journals, { predicate }: Statement): Fault[] {
  const signed = boardSummarySchema.safeParse(predicate).data;
  if (!signed) return [{ file: boardReceiptOf(places), problem: "is of an unknown form" }];
  const cure = isShared(progress) ? `. If that was meant, seal it: aw run --board ${places.name}` : "";
  return changedTasks(signed, tasks, progress).map((name) => ({
    file: logFileOf(places, progress.opened.log),
    problem: `does not have the task "${name}" as it was sealed${cure}`,
  }));
}
