import { type Check, commandText, type RunError } from "@aw/evidence";
import { COMPLETION_BRIEF } from "@aw/runner";
import { paragraphs } from "../display/paragraphs.ts";
import { withValues } from "../flow/placeholders.ts";
import type { TaskSpec } from "../plan/plan.ts";
import { RUN_TRAILER } from "../store/places.ts";

/** The most of one dependency's answer that a task is told, and of all of them together. */
export const ANSWER_CAP = 4_000;
const ANSWERS_CAP = 40_000;
const MOST_ANSWERS = 200;
const SUBJECT_WIDTH = 72;

/** What an attempt is told besides its task. */
export interface Background {
  readonly answers: readonly { readonly task: string; readonly answer: string }[];
  readonly notes: readonly string[];
  /** Why the attempt before it did not land; null if a person turned it down. */
  readonly previous: { readonly error: RunError | null; readonly commit: string | null } | null;
  readonly isContinued: boolean;
}

export const capped = (text: string, cap: number) => (text.length > cap ? `${text.slice(0, cap)}\n[cut]` : text);

export function fenced(text: string): string {
  const longest = Math.max(2, ...(text.match(/`+/g) ?? []).map((ticks) => ticks.length));
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${text.trimEnd()}\n${fence}`;
}

/** What went wrong before, and what people have said. Empty on a first attempt. */
export function feedback({ previous, notes }: Background): string {
  return paragraphs(
    previous?.error && `## The previous attempt failed\n\n${previous.error.code}: ${previous.error.message}`,
    previous?.error?.output.trim() && fenced(previous.error.output),
    notes.length > 0 && `## Notes on this task\n\n${notes.join("\n\n")}`,
  );
}

/** An agent's whole prompt. It opens with the task as written, and asks for no ceremony. */
export function brief(prompt: string, spec: TaskSpec, checks: readonly Check[], background: Background): string {
  const { answers, previous, isContinued } = background;
  const told = answers.filter(({ answer }) => answer.trim() !== "").slice(0, MOST_ANSWERS);
  const cap = Math.min(ANSWER_CAP, Math.floor(ANSWERS_CAP / told.length));
  return `${paragraphs(
    prompt,
    told.length > 0 && "## Finished tasks that this one depends on\n\nTheir changes are in your working tree.",
    ...told.map(({ task, answer }) => `### ${task}\n\n${fenced(capped(answer, cap))}`),
    spec.changes === "none" && "Change no files.",
    spec.scope.length > 0 && `Change only files that match these globs (! protects): ${spec.scope.join(" ")}`,
    checks.length > 0 && `When you finish, these checks will run:\n\n${fenced(checks.map(commandText).join("\n"))}`,
    spec.completion === "required" && COMPLETION_BRIEF,
    spec.resultSchema &&
      `Your final answer must be JSON alone, to this schema:\n\n${fenced(JSON.stringify(spec.resultSchema))}`,
    feedback(background),
    previous?.commit &&
      !isContinued &&
      `The previous attempt's changes are not in your working tree. They are in commit ${previous.commit}.`,
    isContinued && "You were interrupted at this task. Your edits so far are in the working tree. Carry on from there.",
  )}\n`;
}

/** One line of plain text. */
const oneLine = (text: string) => text.replace(/[\s\p{Cc}]+/gu, " ").trim();

/** GitHub closes the issue that follows one of these words in a commit or a title, and a prompt may be anyone's text. */
const CLOSING =
  /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? (?=(?:[\w.-]+\/[\w.-]+)?#\d|GH-\d|https?:\S+\/(?:issues|pull)\/\d)/gi;

export function commitMessage(spec: TaskSpec, run: string, isChecked: boolean): string {
  const { name, work } = spec;
  const what =
    work.kind === "agent"
      ? withValues(work.prompt, spec).replace(/^#+ /, "")
      : work.kind === "command"
        ? commandText(work.command)
        : "";
  const letters = [
    ...oneLine(`${name}: ${what.trimStart().split("\n", 1)[0]?.slice(0, 1000)}`).replace(CLOSING, "$&issue "),
  ];
  const subject =
    letters.length > SUBJECT_WIDTH ? `${letters.slice(0, SUBJECT_WIDTH - 1).join("")}…` : letters.join("");
  return `${subject}\n\nAw-Task: ${oneLine(name)}\n${RUN_TRAILER}: ${run}\n${isChecked ? "" : "Aw-Checks: unchecked\n"}`;
}
