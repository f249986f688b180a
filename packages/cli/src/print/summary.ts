import {
  type BoardStatus,
  boardNames,
  countedTasks,
  everyTask,
  type Phase,
  type Project,
  type TaskStatus,
} from "@aw/engine/status";
import { chargesOn, costCaveats } from "./cost.ts";
import { nextCommands } from "./next.ts";
import { suiteLines } from "./suites.ts";
import { oneLine, paint, plain, print, printJson, type Tone } from "./terminal.ts";
import { count, dollars, duration, numeral, resetOf, short } from "./words.ts";

const PHASES: Record<Phase, [label: string, tone: Tone]> = {
  completed: ["landed", "green"],
  running: ["running", "bold"],
  landing: ["landing", "bold"],
  needs_review: ["needs review", "yellow"],
  gate: ["needs you", "yellow"],
  rejected: ["rejected", "red"],
  held: ["held", "yellow"],
  todo: ["to do", "yellow"],
  claimed: ["claimed", "bold"],
  failed: ["failed", "red"],
  paused: ["paused", "red"],
  interrupted: ["interrupted", "yellow"],
  passed_over: ["passed over", "dim"],
  queued: ["queued", "dim"],
  blocked: ["blocked", "dim"],
};

const STATE_TONES = { done: "green", failed: "red", waiting: "yellow", stopped: "yellow", running: "bold" } as const;

/** In a long list, tasks in these phases are only counted. */
const ROUTINE: Phase[] = ["completed", "queued", "blocked", "paused"];
const LONG_LIST = 50;
const WIDEST_ID = 32;

/** Says what landed, what failed and why, what it cost, and what to type next. */
export function printStatus(status: BoardStatus, project: Project, { json = false, everyTask: isWhole = false }): void {
  if (json) printJson(status);
  else printForPeople(status, project, isWhole);
}

function printForPeople(status: BoardStatus, project: Project, isWhole: boolean): void {
  const working = countedTasks(status.tasks);
  const tally = Object.entries(PHASES).flatMap(([phase, [label]]) => {
    const n = working.filter((task) => task.phase === phase).length;
    return n > 0
      ? `${n} ${phase === "completed" ? "completed" : label.replace("needs", n > 1 ? "need" : "needs")}`
      : [];
  });
  const others = boardNames(project).filter((name) => name !== status.board);
  const next = nextCommands(status, others.length === 0);
  const width = Math.min(60, Math.max(0, ...next.map(([command]) => command.length)));
  print(
    `${paint("bold", status.board)}: ${paint(STATE_TONES[status.state], status.state)} (${tally.join(", ") || "no tasks"})`,
    ...taskLines(status, isWhole),
    ...leadLine(status),
    ...shelvedLine(status),
    ...scriptLines(status),
    ...(status.fleet_notice ? [`Fleet: ${oneLine(status.fleet_notice)}`] : []),
    ...(status.tip === null ? [] : [`Branch: ${status.branch_notice ?? `${status.branch} at ${short(status.tip)}`}`]),
    ...branchLines(status),
    ...mergedLine(status),
    ...suiteLines(status),
    ...costLine(status),
    ...(isWhole && others.length > 0 ? [`Other boards: ${others.join(", ")}`] : []),
    ...(next.length > 0 ? ["Next:"] : []),
    ...next.map(([command, purpose]) => `  ${command.padEnd(width)}  ${paint("dim", `# ${purpose}`)}`),
  );
}

/** A line for each task, or for `only` that one and those in it. */
export function taskLines(status: BoardStatus, isWhole: boolean, only?: TaskStatus): string[] {
  const tasks = everyTask(status.tasks);
  const firstPaused = tasks.find(({ phase }) => phase === "paused");
  const isNotable = (task: TaskStatus) => !ROUTINE.includes(task.phase) || task === firstPaused || task.redone_because;
  const wanted = only ? everyTask([only]) : tasks;
  const shown = isWhole || wanted.length <= LONG_LIST ? wanted : wanted.filter(isNotable);
  const done = new Set(tasks.filter(({ status }) => status === "completed").map(({ id }) => id));
  const width = shown.reduce((widest, { id }) => Math.max(widest, Math.min(WIDEST_ID, id.length)), 0);
  const lines = shown.map((task) => {
    const [phaseLabel, tone] = PHASES[task.phase];
    const hasNoRun = task.phase === "completed" && task.checked === null;
    const label = hasNoRun ? (task.question === null ? "done" : "approved") : phaseLabel;
    const output =
      task.phase === "failed"
        ? (task.error?.last_lines ?? []).map((line) => `\n${paint("dim", `      │ ${oneLine(line)}`)}`)
        : [];
    const redone = task.redone_because ? `(redone: ${task.redone_because})` : "";
    const detail = oneLine(
      `${task.subject === task.id ? "" : `${task.subject}:`} ${detailOf(task, done)} ${redone}`,
    ).replace(/:$/, "");
    return (
      `  ${paint(tone, label.padEnd(12))}  ${oneLine(task.id).padEnd(width)}  ${detail}`.trimEnd() + output.join("")
    );
  });
  const rest = wanted.length - shown.length;
  if (rest > 0) lines.push(`  "aw status" lists the other ${count(rest, "task")}.`);
  // As one string, since there may be more lines than a call takes arguments.
  return lines.length > 0 ? [lines.join("\n")] : [];
}

function detailOf(task: TaskStatus, done: ReadonlySet<string>): string {
  const attempts = task.runs.length > 1 ? `after ${task.runs.length} attempts` : "";
  if (task.error)
    return `${task.error.code}: ${task.error.message} ${resetOf(task.error) || (task.error.suggestion ?? "")}`;
  if (task.pick && task.phase !== "blocked")
    return task.pick.winner ? `${task.pick.winner}: ${task.pick.reason}` : count(task.children.length, "candidate");
  if (task.children.length > 0 && task.phase !== "blocked") {
    const parts = task.children.filter(({ id }) => task.kind !== "team" || id !== `${task.id}/lead`);
    const completed = parts.filter(({ id }) => done.has(id)).length;
    return `${completed} of ${count(parts.length, task.kind === "team" ? "task" : "item")} completed`;
  }
  if (task.phase === "blocked") return `waits for ${task.depends_on.filter((id) => !done.has(id)).join(", ")}`;
  if (task.question !== null) return task.question;
  if (task.phase === "running") return `for ${duration(Date.now() - Date.parse(task.runs.at(-1)?.started_at ?? ""))}`;
  if (task.checked === null) return "";
  return `${task.commit ? `${short(task.commit)}${task.checked ? "" : " (unchecked)"}` : "no change"} ${attempts}`;
}

/** Under `land: separate`. A long list is only counted. */
function branchLines({ land, branch, branches, branch_notice }: BoardStatus): string[] {
  if (land !== "separate" || branches.length === 0) return [];
  const listed = branches.length > LONG_LIST ? [] : branches;
  return [
    `Branches: ${listed.length > 0 ? "" : `${numeral(branches.length)}, named ${branch}`}`.trimEnd(),
    ...listed.map(({ name, stacked_on }) => `  ${name}${stacked_on.length > 0 ? `  on ${stacked_on.join(", ")}` : ""}`),
    ...(branch_notice ? [branch_notice] : []),
  ];
}

function mergedLine({ merged }: BoardStatus): string[] {
  if (!merged) return [];
  const where =
    merged.how === "merged"
      ? `${oneLine(merged.into)} has all that landed`
      : "all that landed was applied to your files";
  return [`Merged: ${where}`];
}

function leadLine({ lead }: BoardStatus): string[] {
  if (!lead || lead.phase === "completed") return [];
  return [
    `Lead: ${lead.error ? oneLine(`${lead.error.code}: ${lead.error.message} ${lead.error.suggestion ?? ""}`) : lead.phase}`,
  ];
}

function shelvedLine({ script }: BoardStatus): string[] {
  const waiting = script?.shelved.length ?? 0;
  return waiting > 0 ? [`Off the branch until the script asks for them again: ${count(waiting, "finished task")}`] : [];
}

function scriptLines({ script, result = null }: BoardStatus): string[] {
  if (script?.error)
    return [`Script: ${oneLine(`${script.error.code}: ${script.error.message} ${script.error.suggestion ?? ""}`)}`];
  if (result === null) return [];
  return [`Result: ${plain(typeof result === "string" ? result : JSON.stringify(result, null, 2))}`];
}

function costLine({ spend, budget, tasks, lead }: BoardStatus): string[] {
  const over = (spend.usd ?? 0) - (budget.usd ?? Number.POSITIVE_INFINITY);
  const charged = chargesOn({ tasks, lead });
  if (charged.length === 0 && spend.usd === null) return [];
  const facts = [
    spend.usd === null
      ? "not reported"
      : dollars(spend.usd) + (budget.usd === null ? "" : ` of ${dollars(budget.usd)}`),
    spend.tokens !== null &&
      count(spend.tokens, "token") + (budget.tokens === null ? "" : ` of ${numeral(budget.tokens)}`),
    over > 0 && `${dollars(over)} over the budget`,
    ...costCaveats(charged),
  ];
  return [`Cost: ${facts.filter(Boolean).join(", ")}`];
}
