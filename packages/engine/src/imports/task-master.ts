import { parse } from "node:path";
import type * as z from "zod";
import { paragraphs } from "../display/paragraphs.ts";
import { InputError } from "../input/error.ts";
import { suggest } from "../input/suggest.ts";
import { isTable } from "../plan/fields.ts";
import { parseYaml } from "../plan/yaml.ts";
import { placesIn } from "../plan/yaml-places.ts";
import { id as anyId, at, keyword, many, prose, read, record } from "./fields.ts";
import type { Importer, ListFile, WorkItem } from "./importer.ts";
import { noteOn, section } from "./wording.ts";

const DEFAULT_TAG = "master";

// A spreadsheet or a script may have written 4 as 4.0.
const id = anyId.transform((text) => text.replace(/^(\d+)\.0$/, "$1"));

const common = {
  id,
  title: prose,
  description: prose,
  details: prose,
  testStrategy: prose,
  status: keyword,
  dependencies: many(id),
};
const taskSchema = record({ ...common, subtasks: many(record(common)) });
const tagSchema = record({ tasks: many(taskSchema) });

type Task = z.output<typeof taskSchema>;
type Subtask = Task["subtasks"][number];

const isFinished = ({ status }: Subtask) => ["done", "completed", "cancelled"].includes(status);

/** Task Master's tasks.json, with tags or bare. */
export const taskMaster: Importer = {
  name: "Task Master",
  recognises: ({ json }) =>
    [...tagsOf(json).values()].some((tag) => {
      const [first] = [at(tag, "tasks")].flat();
      // A plan in JSON has `tasks` too.
      return (
        at(first, "title") !== undefined && !["prompt", "prompt_file", "run", "gate"].some((key) => at(first, key))
      );
    }),

  convert(file, selection) {
    // JSON.parse would make one number of the subtask ids 31.1 and 31.10.
    const document = parseYaml(file.text, file.path, Number.POSITIVE_INFINITY);
    const tags = tagsOf(document);
    const tag = chooseTag(file, [...tags.keys()], selection.tag);
    const [place, above] = [placesIn(file.text, file.path), tags.get(tag) === document ? [] : [tag]];
    const { tasks } = read(tagSchema, tags.get(tag), ({ path }) => place({ path: [...above, ...path] }));
    const known = new Set(tasks.map(({ id }) => id));
    const idsWhere = (holds: (task: Task) => boolean) => tasks.filter(holds).map(({ id }) => id);
    const isHalfDone = (task: Task) => !selection.all && isFinished(task) && !task.subtasks.every(isFinished);
    const otherTags = [...tags.keys()].filter((other) => other !== tag);
    return {
      name: tag === DEFAULT_TAG ? undefined : `${parse(file.path).name}-${tag}`,
      items: tasks.map((task) => itemOf(task, known, selection.all)),
      notes: [
        ...noteOn(idsWhere(isHalfDone), "Finished tasks whose open subtasks were left out with them"),
        ...noteOn(
          idsWhere(({ status }) => status === "deferred" || status === "blocked"),
          "Deferred or blocked, and imported like any open task",
        ),
        ...noteOn(otherTags, `This is the tag ${tag}. --tag chooses among the others`),
      ],
    };
  },
};

function tagsOf(document: unknown): Map<string, unknown> {
  const holdsTasks = (value: unknown) => Array.isArray(at(value, "tasks"));
  if (holdsTasks(document)) return new Map([[DEFAULT_TAG, document]]);
  return new Map(isTable(document) ? Object.entries(document).filter(([, tag]) => holdsTasks(tag)) : []);
}

function chooseTag({ path }: ListFile, tags: string[], given: string | undefined): string {
  const tag = given ?? (tags.length === 1 ? tags[0] : undefined) ?? DEFAULT_TAG;
  if (tags.includes(tag)) return tag;
  throw new InputError(
    "INVALID_ARGUMENT",
    `${path} has no tag "${tag}". Choose one with --tag. ${suggest(tag, tags, "tags")}`,
  );
}

function itemOf(task: Task, known: ReadonlySet<string>, all = false): WorkItem {
  // "4.2" is a subtask of 4, and so lands with it.
  const ownerOf = (reference: string) => (known.has(reference) ? reference : reference.replace(/\..*/, ""));
  const stepOf = (reference: string) => (reference.startsWith(`${task.id}.`) ? reference : `${task.id}.${reference}`);
  const steps = new Set(task.subtasks.map(({ id }) => stepOf(id)));
  const isSibling = (reference: string) => steps.has(stepOf(reference));
  const isDue = (subtask: Subtask) => all || !isFinished(subtask);

  function describe(subtask: Subtask): string {
    const heading = `### ${stepOf(subtask.id)} ${subtask.title}`;
    if (!isDue(subtask)) return `${heading} (${subtask.status}: do not do this one)`;
    const earlier = subtask.dependencies.filter(isSibling).map(stepOf);
    const { description, details, testStrategy } = subtask;
    const order = earlier.length > 0 && `After ${earlier.join(", ")}.`;
    return paragraphs(heading, order, description, details, testStrategy && `How to test it: ${testStrategy}`);
  }
  const prompt = paragraphs(
    task.title,
    task.description,
    section("## Details", task.details),
    section("## Steps", paragraphs(...task.subtasks.map(describe))),
    section("## How to test it", task.testStrategy),
  );
  const outside = task.subtasks
    .filter(isDue)
    .flatMap(({ dependencies }) => dependencies.filter((id) => !isSibling(id)));
  return {
    id: task.id,
    task: { prompt },
    dependsOn: task.dependencies.map(ownerOf),
    // Two tasks' subtasks can wait for each other in a way that the whole tasks cannot.
    after: outside.map(ownerOf),
    isFinished: isFinished(task),
  };
}
