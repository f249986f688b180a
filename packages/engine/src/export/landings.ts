import { foldersIn } from "@aw/evidence/store";
import { replayJournal } from "@aw/journal";
import { boardsDirOf, type Project, placesOf } from "../store/places.ts";
import type { LedgerRecord, RecordOf } from "../store/records.ts";

/** A landing, with its task named as the root board names it. */
export interface Landed extends RecordOf<"landed"> {
  /** If it squashes a team's work, the tip of that team's own branch. */
  readonly teamTip?: string;
}

/** By commit: all that has ever landed on a repository's boards and their teams', fresh starts notwithstanding. */
export function everyLanding(project: Project): Map<string, Landed> {
  const landed = new Map<string, RecordOf<"landed">[]>();
  const taskOfTeam = new Map<string, string>();
  const teamOfLanding = new Map<RecordOf<"landed">, string | undefined>();
  for (const board of foldersIn(boardsDirOf(project))) {
    const records: RecordOf<"landed">[] = [];
    const teams = new Map<string, string>();
    replayJournal<LedgerRecord>(placesOf(project, board).ledger, {
      onRecord(record) {
        if (record.type === "opened") teams.clear();
        if (record.type === "delegated") {
          teams.set(record.id, record.board);
          taskOfTeam.set(record.board, record.task);
        }
        if (record.type !== "landed") return;
        records.push(record);
        teamOfLanding.set(record, teams.get(record.id));
      },
    });
    landed.set(board, records);
  }

  const byCommit = new Map<string, Landed>();
  for (const [board, records] of landed) {
    for (const record of records) {
      const task = taskOfTeam.has(board) ? `${taskOfTeam.get(board)}/${record.task}` : record.task;
      const last = landed.get(teamOfLanding.get(record) ?? "")?.at(-1)?.landing;
      const { commit } = record.landing;
      if (commit) byCommit.set(commit, { ...record, task, teamTip: last?.commit ?? last?.parent });
    }
  }
  return byCommit;
}
