import { awaitingLead, type BoardStatus, everyTask, type Phase } from "@aw/engine/status";
import { quoted, runCommand } from "./words.ts";

export const hasUnmergedWork = ({ branches, merged }: BoardStatus): boolean => branches.length > 0 && !merged;

/** The command that takes a finished board's work. */
export function mergeCommand({ board, tasks, base_uncommitted }: BoardStatus, isOnlyBoard = false): string {
  // A script can return though some of its leaves failed.
  const partial = tasks.every((task) => task.status === "completed") ? "" : " --partial";
  return `aw merge${isOnlyBoard ? "" : ` ${quoted(board)}`}${base_uncommitted ? " --apply" : ""}${partial}`;
}

/** The commands that a person would type next, each with what it is for. `isOnlyBoard` spares them --board. */
export function nextCommands(status: BoardStatus, isOnlyBoard: boolean): [command: string, purpose: string][] {
  const board = isOnlyBoard ? "" : ` --board ${status.board}`;
  const named = isOnlyBoard ? "" : ` ${status.board}`;
  const again = runCommand(status);
  // A fan-out that has items has no logs or verdict of its own.
  const all = everyTask(status.tasks);
  const led = new Set(all.flatMap(awaitingLead));
  const tasks = all.filter((task) => !led.has(task) && (task.kind === "team" || task.children.length === 0));
  const first = (...phases: Phase[]) =>
    tasks.find(({ phase, approval_for }) => phases.includes(phase) && !approval_for)?.id;
  const subjectOf = (wanted: Phase) =>
    status.tasks.find(({ phase, approval_for }) => phase === wanted && approval_for)?.approval_for;
  const about = (id: string | undefined, ...steps: [verb: string, purpose: string, flags?: string][]) =>
    id === undefined
      ? []
      : steps.map(([verb, purpose, flags = ""]): [string, string] => [
          id.startsWith("-")
            ? `aw ${verb}${flags}${board} -- ${quoted(id)}`
            : `aw ${verb} ${quoted(id)}${flags}${board}`,
          purpose,
        ]);
  const note = ' --note "…"';
  const needsPerson = [
    ...about(first("failed"), ["logs", "see why it failed"], ["retry", "run it again, with advice", note]),
    ...about(status.final_checks?.broken_by ?? undefined, ["retry", "have it repair the final checks"]),
    ...about(
      first("needs_review"),
      ["diff", "read its change"],
      ["approve", "land it"],
      ["reject", "send it back", note],
    ),
    ...about(first("gate"), ["approve", "pass the gate"], ["reject", "hold it", note]),
    ...about(first("rejected"), ["retry", "open the gate again"]),
    ...about(
      subjectOf("gate"),
      ["diff", "read its change"],
      ["review accept", "pass its gate"],
      ["review decline", "hold its gate", ' -m "…"'],
    ),
    ...about(subjectOf("rejected"), ["retry", "have it redone", note], ["review accept", "pass its gate after all"]),
    ...(status.script?.held_phases ?? []).map((title): [string, string] => [
      `aw retry --phase ${quoted(title)}${board}`,
      "let the phase go on",
    ]),
    ...about(first("held"), ["retry", "let it go on"]),
    ...about(first("todo", "claimed"), ["task done", "say that it is done"]),
    ...about(status.lead?.error ? "lead" : undefined, ["logs", "see why the lead failed"]),
  ];
  const hasUnmerged = hasUnmergedWork(status);
  const mayPropose = status.land === "separate" && hasUnmerged && !status.base_uncommitted;
  const propose: [string, string][] = mayPropose ? [[`aw pr${named}`, "open a pull request for each branch"]] : [];
  switch (status.state) {
    case "running":
      return [...needsPerson, [`aw logs -f${board}`, "follow it"], [`aw stop${board}`, "stop it, ready to continue"]];
    case "stopped":
      return [...needsPerson, [again, "continue"]];
    case "failed":
      return [...needsPerson, [again, "run all that did not land again"], ...propose];
    case "waiting":
      return needsPerson;
    case "done":
      if (!hasUnmerged) return needsPerson;
      return [
        ...needsPerson,
        [`aw diff${board}`, "read all that landed"],
        ...propose,
        [
          mergeCommand(status, isOnlyBoard),
          `verify it, and ${status.base_uncommitted ? "make the change in your files" : "take it into your branch"}`,
        ],
      ];
  }
}
