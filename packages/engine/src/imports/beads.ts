import type * as z from "zod";
import { paragraphs } from "../display/paragraphs.ts";
import { InputError } from "../input/error.ts";
import { at, id, jsonOf, keyword, many, prose, read, record } from "./fields.ts";
import type { Importer, ListFile, WorkItem } from "./importer.ts";
import { noteOn, section, sharing } from "./wording.ts";

// Owners, assignees and authors are personal data, and are not read.
const issueSchema = record({
  id,
  title: prose,
  description: prose,
  design: prose,
  acceptance_criteria: prose,
  notes: prose,
  comments: many(record({ text: prose })),
  status: keyword,
  priority: prose,
  issue_type: keyword,
  dependencies: many(record({ depends_on_id: id, type: keyword })),
});

type Issue = z.output<typeof issueSchema>;

const BLOCKING = ["", "blocks", "merge-blocks", "conditional-blocks", "waits-for"];
/** Types under which beads and Gas Town keep their own records. */
const BOOKKEEPING = ["agent", "event", "message", "merge-request", "role"];

const isEpic = (issue: Issue) => issue.issue_type === "epic";
const isClosed = (issue: Issue) => issue.status === "closed";
const targetsOf = (issue: Issue, types: readonly string[]) =>
  issue.dependencies.filter(({ type }) => types.includes(type)).map(({ depends_on_id }) => depends_on_id);

/** The export of a beads database: one issue a line. */
export const beads: Importer = {
  name: "beads",
  recognises({ path, text, json }) {
    if (Array.isArray(json)) return at(json[0], "issue_type") !== undefined;
    const first = jsonOf(text.match(/\S.*/)?.[0] ?? "");
    return /\.jsonl$/i.test(path) || Boolean(at(first, "_type") ?? (at(first, "id") && at(first, "title")));
  },

  convert(file, { all }) {
    const lines = readIssues(file);
    const deleted = lines.filter(({ status }) => status === "tombstone");
    const rank = ({ priority }: Issue) => Number(priority.match(/\d+/)?.[0] ?? 2);
    const issues = lines.filter(({ status }) => status !== "tombstone").sort((a, b) => rank(a) - rank(b));
    const family = familyOf(issues);
    const idsWhere = (holds: (issue: Issue) => boolean) =>
      issues.filter((issue) => (all || !isClosed(issue)) && holds(issue)).map(({ id }) => id);
    const linkedBy = (type: string) => idsWhere((issue) => targetsOf(issue, [type]).length > 0);
    const live = new Set(issues.map(({ id }) => id));
    const gone = [...new Set(deleted.map(({ id }) => id))].filter((id) => !live.has(id));
    return {
      items: [...issues.flatMap((issue) => itemsOf(issue, family)), ...gone.map((id) => ({ id }))],
      notes: [
        ...noteOn(gone, "Left out as deleted"),
        ...noteOn(idsWhere(isEpic), "Epics are no tasks, and only pass on their ordering"),
        ...noteOn(
          linkedBy("conditional-blocks"),
          "A plan cannot run a task only if another fails. These run after it, and are told the condition",
        ),
        ...noteOn(linkedBy("waits-for"), "These wait for the children that exist now, and not for later ones"),
        ...noteOn(
          idsWhere(({ dependencies }) =>
            dependencies.some(({ type }) => ![...BLOCKING, "parent-child"].includes(type)),
          ),
          'Links such as "related" order nothing, and were dropped from',
        ),
        ...noteOn(
          idsWhere(
            ({ status, issue_type }) => ["deferred", "pinned"].includes(status) || BOOKKEEPING.includes(issue_type),
          ),
          "Deferred, pinned or bookkeeping, and imported like any open issue",
        ),
      ],
    };
  },
};

function readIssues({ path, text, json }: ListFile): Issue[] {
  if (Array.isArray(json)) {
    const cause = "is a listing of beads, which may lack the dependencies";
    throw new InputError("INVALID_PLAN", `${path} ${cause}. Import what "bd export" writes.`);
  }
  return text.split("\n").flatMap((line, index) => {
    if (line.trim() === "") return [];
    const [value, place] = [jsonOf(line), `${path}:${index + 1}`];
    if (value === undefined) {
      throw new InputError("INVALID_PLAN", `${place}  this line is not JSON. Write the file again with "bd export".`);
    }
    return (at(value, "_type") ?? "issue") === "issue" ? read(issueSchema, value, () => place) : [];
  });
}

type Family = ReturnType<typeof familyOf>;

function familyOf(issues: readonly Issue[]) {
  const byId = new Map(issues.map((issue) => [issue.id, issue]));
  function parentsOf(issue: Issue): Issue[] {
    const stated = targetsOf(issue, ["parent-child"]);
    // With no edge to say so, "x.10" is still a child of "x".
    const ids = stated.length > 0 ? stated : [issue.id.replace(/\.[^.]*$/, "")];
    return ids.flatMap((id) => (id !== issue.id && byId.get(id)) || []);
  }
  const children = new Map(issues.map(({ id }) => [id, [] as string[]]));
  for (const issue of issues) for (const { id } of parentsOf(issue)) children.get(id)?.push(issue.id);
  function isBelow(id: string, ancestor: string): boolean {
    const issue = byId.get(id);
    const above = new Set(issue && parentsOf(issue));
    for (const next of above) for (const parent of parentsOf(next)) above.add(parent);
    return [...above].some(({ id }) => id === ancestor);
  }
  const withEpic = sharing((epic: Issue) =>
    section("## For context: the epic that this is one part of", paragraphs(epic.title, bodyOf(epic))),
  );
  const isEpicId = (id: string) => byId.get(id)?.issue_type === "epic";
  return { parentsOf, childrenOf: (id: string) => children.get(id) ?? [], isBelow, isEpicId, withEpic };
}

/** What holds an issue's children back. No id has a line break, so this cannot be one. */
const startOf = (id: string) => `${id}\nstart`;

/** A child inherits its parent's blockers and does not wait for the parent. An epic ends when its children have. */
function itemsOf(issue: Issue, family: Family): WorkItem[] {
  const { parentsOf, childrenOf, isBelow, isEpicId } = family;
  const { id } = issue;
  const blockers = [
    // Some lists say that an issue belongs to an epic by having the epic block it.
    ...targetsOf(issue, BLOCKING).filter((other) => !(isEpicId(other) && isBelow(id, other))),
    ...targetsOf(issue, ["waits-for"]).flatMap(childrenOf),
    ...parentsOf(issue).map((parent) => startOf(parent.id)),
  ];
  const isFinished = isClosed(issue);
  const start = { id: startOf(id), dependsOn: blockers.filter((other) => !isBelow(other, id)), isFinished };
  if (isEpic(issue)) return [start, { id, dependsOn: [...blockers, ...childrenOf(id)], isFinished }];
  return [start, { id, task: taskOf(issue, family), dependsOn: blockers, isFinished }];
}

function taskOf(issue: Issue, { parentsOf, withEpic }: Family): WorkItem["task"] {
  const epic = parentsOf(issue).find(isEpic);
  const conditions = targetsOf(issue, ["conditional-blocks"]).join(" or ");
  const own = paragraphs(
    issue.title,
    conditions && `Do this only if ${conditions} did not achieve its aim. Otherwise change nothing.`,
    bodyOf(issue),
  );
  return { group: epic?.title || undefined, changes: conditions ? "optional" : undefined, prompt: withEpic(own, epic) };
}

const bodyOf = ({ description, design, acceptance_criteria, notes, comments }: Issue) =>
  paragraphs(
    description,
    section("## Design", design),
    section("## Acceptance criteria", acceptance_criteria),
    section("## Notes", notes),
    section("## Comments", paragraphs(...comments.map(({ text }) => text))),
  );
