import { basename, dirname, resolve } from "node:path";
import { paragraphs } from "../display/paragraphs.ts";
import { sortTasks } from "../plan/graph.ts";
import { firstWords } from "../plan/load.ts";
import type { Importer, ListFile, TaskList, WorkItem } from "./importer.ts";
import { type Entry, readChecklist, type Section, textOf, trailOf } from "./markdown.ts";
import { noteOn, section, sharing } from "./wording.ts";

const BOX = String.raw`^[\s>]{0,40}(?:[-*+]|\d+[.)])\s+\[\s?[x✓✔]?\s?\]`;
const TASK_ID = /^[*_`[]{0,2}(T\d+[a-z]?(?:\.\d+)?)(?![a-z\d])[*_`\]]{0,2}:?\s*/i;
const PARALLEL = /^(?:\[[^\]]*\]\s*)*?\[P\]/i;

/** A prompt in a plan can hold checkboxes too, and a mistake in that plan must be reported as one. */
const isMarkdown = ({ path, text, json }: ListFile) =>
  /\.(md|markdown)$/i.test(path) || (json === undefined && !/\.(ya?ml|json)$/i.test(path) && !/^tasks:/m.test(text));

const hasLine = (file: ListFile, pattern: string) =>
  isMarkdown(file) && file.text.split("\n").some(RegExp.prototype.test, new RegExp(pattern, "i"));

const idOf = (text: string) => text.match(TASK_ID)?.[1]?.replace(/^t/, "T");

/** spec-kit's tasks.md. */
export const specKit: Importer = {
  name: "spec-kit",
  recognises: (file) =>
    hasLine(file, `${BOX}\\s*[*_\`[]{0,2}T\\d`) &&
    readChecklist(file.text, (text) => TASK_ID.test(text)).entries.length > 0,

  convert({ path, text }) {
    const { entries, sections, others } = readChecklist(text, (line) => TASK_ID.test(line));
    const ids = entries.map((entry) => idOf(textOf(entry)) ?? "");
    const places = new Map(ids.map((id, index) => [id, index]));
    const steps = entries.map((entry, index) => ({
      name: ids[index] ?? "",
      entry,
      text: textOf(entry).replace(TASK_ID, ""),
      dependsOn: statedDependencies(textOf(entry), ids, places),
    }));
    const { notes, ...list } = listOf(steps, sections);
    return {
      ...list,
      // Each feature has a folder, and all their lists have one name.
      name: basename(path).toLowerCase() === "tasks.md" ? basename(dirname(resolve(path))) : undefined,
      // Many of its tasks only run something and look at the result.
      settings: { defaults: { changes: "optional" } },
      notes: [...notes, ...noteOn(others, "Checkboxes with no task id are no tasks")],
    };
  },
};

/** Any Markdown with checkboxes. One that is nested is a step of its parent. */
export const checklist: Importer = {
  name: "Markdown checklist",
  recognises: (file) => hasLine(file, BOX),

  convert({ text }) {
    const { entries, sections } = readChecklist(text, (line, isNested) => !isNested && line.trim() !== "");
    const uses = new Map<string, number>();
    // By its words and not its place, so that adding a line renames no other task.
    const steps = entries.map((entry) => {
      const words = firstWords((entry.lines[0] ?? "").replace(/^\[P\]/i, ""));
      uses.set(words, (uses.get(words) ?? 0) + 1);
      const name = uses.get(words) === 1 ? words : `${words}~${uses.get(words)}`;
      return { name, entry, text: textOf(entry), dependsOn: [] };
    });
    return listOf(steps, sections);
  },
};

interface Step {
  readonly name: string;
  readonly entry: Entry;
  readonly text: string;
  readonly dependsOn: readonly string[];
}

/** The ids in "(depends on T003, T009-T014)". Any other mention of an id may point forward, and orders nothing. */
function statedDependencies(text: string, ids: readonly string[], places: ReadonlyMap<string, number>): string[] {
  const clauses = text.matchAll(/\b(?:depends on|dependent on|blocked by|depends:)((?:(?!\.\s)[^);\n])*)/gi);
  const spans = [...clauses].flatMap(([, clause = ""]) => [
    ...clause.matchAll(/\b(T\d+[a-z]?(?:\.\d+)?)(?:\s*(?:[-–—]|\.\.|to|through)\s*(T\d+[a-z]?))?/gi),
  ]);
  return spans.flatMap(([, from = "", to]) => {
    const ends = [from, to ?? []].flat().map((end) => idOf(end) ?? end);
    const [first = -1, last = -1] = to ? ends.map((end) => places.get(end)) : [];
    return first >= 0 && last > first ? ids.slice(first, last + 1) : ends;
  });
}

/** Steps run in the order of their lines. Neighbours under one heading that are marked [P] run side by side. */
function listOf(steps: readonly Step[], sections: readonly Section[]): TaskList & { notes: string[] } {
  const order = sortTasks(steps);
  const items: WorkItem[] = [];
  const withContext = sharing(contextOf);
  let [before, stage]: [string[], string[]] = [[], []];
  let last: Step | undefined;
  for (const step of "sorted" in order ? order.sorted : steps) {
    const isBeside = last?.entry.section === step.entry.section && PARALLEL.test(last.text) && PARALLEL.test(step.text);
    if (!isBeside) [before, stage] = [stage, []];
    stage.push(step.name);
    last = step;
    const dependsOn = step.dependsOn.length > 0 ? [...before, ...step.dependsOn] : before;
    items.push({ id: step.name, task: taskOf(step, withContext), dependsOn, isFinished: step.entry.isTicked });
  }
  const used = new Set(steps.flatMap(({ entry }) => trailOf(entry.section)));
  const unused = sections.filter((each) => !used.has(each) && each.parent && used.has(each.parent));
  const titles = unused.map(({ title }) => `"${title}"`);
  return {
    items,
    isSequence: true,
    notes: noteOn(titles, "Sections with no task are in no prompt, and order nothing"),
  };
}

function taskOf({ text, entry }: Step, withContext: (prompt: string, under: Section) => string): WorkItem["task"] {
  return {
    group: (trailOf(entry.section).find(({ level }) => level >= 2) ?? entry.section).title || undefined,
    prompt: withContext(text.replace(/^\[P\]\s*/i, ""), entry.section),
  };
}

function contextOf(under: Section): string {
  const parts = trailOf(under).flatMap((each) => [
    each.title && `${"#".repeat(each.level)} ${each.title}`,
    textOf(each),
  ]);
  const lead =
    "That is your task. It is one item of a list, and the others are done separately. The list says around it:";
  return section(lead, paragraphs(...parts));
}
