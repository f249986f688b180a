import { InputError } from "../input/error.ts";
import { MIB } from "../input/text-file.ts";
import { sortTasks } from "../plan/graph.ts";
import { MAX_TASKS } from "../plan/schema.ts";
import type { TaskList, WorkItem } from "./importer.ts";
import { noteOn } from "./wording.ts";

/** A plan's task, as it would be written in a file. */
export type TaskEntry = { readonly id: string } & Readonly<Record<string, unknown>>;

type Graph = Map<string, Set<string>>;

/** Two wide stages in a row need an edge for each pair, so a small file can stand for a huge plan. */
const MAX_EDGES = 2_000_000;
/** Likewise, what stands above the items is repeated in each prompt. */
const MAX_PROMPTS_MIB = 256;

/** The tasks of a list. Of its finished items, only those that are `wanted` stay. */
export function assemble(list: TaskList, wanted: (id: string) => boolean): { tasks: TaskEntry[]; notes: string[] } {
  const isSettled = (item: WorkItem) => item.isFinished === true && !wanted(item.id);
  const byId = indexOf(list.items);
  const work = list.items.filter((item) => item.task && !isSettled(item));
  const size = work.reduce((sum, { task }) => sum + String(task?.prompt).length, 0);
  if (work.length > MAX_TASKS || size > MAX_PROMPTS_MIB * MIB) {
    const limits = `${MAX_TASKS} tasks, or ${MAX_PROMPTS_MIB} MiB of prompts`;
    throw new InputError("INVALID_PLAN", `The list is past the limit of ${limits}. Split it.`);
  }
  const missing = new Set<string>();
  let edges = 0;

  /** The tasks that `ids` stand for. What is no task gives its own dependencies in its place, unless it is over. */
  function tasksBehind(waiting: WorkItem, ids: readonly string[] = []): Set<string> {
    const [met, found] = [new Set(ids), new Set<string>()];
    for (const id of met) {
      const item = byId.get(id);
      if (!item && !list.isClosed) missing.add(`${waiting.id} on ${id}`);
      else if (!item || (item.task && !isSettled(item))) found.add(id);
      else if (list.isSequence || !isSettled(item)) for (const next of item.dependsOn ?? []) met.add(next);
    }
    if (!list.isClosed) found.delete(waiting.id);
    edges += found.size;
    if (edges <= MAX_EDGES) return found;
    throw new InputError("INVALID_PLAN", `The list stands for more than ${MAX_EDGES} dependencies. Split it.`);
  }
  const stated: Graph = new Map(work.map((item) => [item.id, tasksBehind(item, item.dependsOn)]));
  const implied: Graph = new Map(work.map((item) => [item.id, tasksBehind(item, item.after)]));
  const { graph, dropped } = mergeWithoutCycles(stated, implied);

  const tasks = work.map(({ id, task }) => {
    const dependencies = [...(graph.get(id) ?? [])];
    const { prompt, ...keys } = task ?? {};
    const entry = {
      id,
      ...keys,
      depends_on: dependencies.length > 0 ? dependencies : undefined,
      prompt: typeof prompt === "string" ? prompt.replaceAll("\0", "").replace(/\r\n?/g, "\n") : prompt,
    };
    return { id, ...Object.fromEntries(Object.entries(entry).filter(([, value]) => value !== undefined)) };
  });
  const finished = list.items.filter((item) => item.task && isSettled(item)).map(({ id }) => id);
  const notes = [
    ...noteOn(finished, "Left out as finished, unless you give --all"),
    ...noteOn([...missing], "Dependencies on items that are not in the list were dropped"),
    ...noteOn(dropped, "Implied dependencies that would close a cycle were dropped"),
    ...(list.notes ?? []),
  ];
  return { tasks, notes };
}

function indexOf(items: readonly WorkItem[]): Map<string, WorkItem> {
  const byId = new Map<string, WorkItem>();
  for (const item of items) {
    if (byId.has(item.id)) throw new InputError("INVALID_PLAN", `Two items have the id "${item.id}". Rename one.`);
    byId.set(item.id, item);
  }
  return byId;
}

/** A cycle among the stated dependencies stays, for the plan's validation to name. */
function mergeWithoutCycles(stated: Graph, implied: Graph): { graph: Graph; dropped: string[] } {
  const graph: Graph = new Map([...stated].map(([id, ids]) => [id, new Set([...ids, ...(implied.get(id) ?? [])])]));
  const dropped: string[] = [];
  for (;;) {
    const order = sortTasks([...graph].map(([name, ids]) => ({ name, dependsOn: [...ids] })));
    const cycle = "cycle" in order ? order.cycle : [];
    const weak = cycle.slice(1).findIndex((next, index) => !stated.get(cycle[index] ?? "")?.has(next));
    const [from, to] = [cycle[weak], cycle[weak + 1]];
    if (from === undefined || to === undefined) return { graph, dropped };
    graph.get(from)?.delete(to);
    dropped.push(`${from} on ${to}`);
  }
}
