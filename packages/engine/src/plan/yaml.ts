import {
  EVENT_ID,
  type Event,
  FAILSAFE_SCHEMA,
  getScalarValue,
  loadAll,
  mergeTag,
  nullCoreTag,
  parseEvents,
  YAMLException,
} from "js-yaml";
import { InputError } from "../input/error.ts";
import type { Problem } from "../input/problems.ts";

// Every value stays the text that was typed: `run: true` is a command, and the ids 1.10 and 1.1 differ.
const schema = FAILSAFE_SCHEMA.withTags(nullCoreTag, mergeTag);

/** Parses YAML, and so JSON. `limit` bounds its size with the aliases written out. */
export function parseYaml(text: string, name: string, limit: number): unknown {
  let documents: unknown[];
  try {
    documents = loadAll(text, { schema, maxTotalMergeKeys: 1_000_000 }).filter((document) => document !== null);
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const place = error.mark ? `${name}:${error.mark.line + 1}:${error.mark.column + 1}` : name;
    const cure = 'Check the indentation, and quote text that holds ": " or starts with a sign such as ! or *.';
    throw new InputError("INVALID_PLAN", `${place}  this is not valid YAML: ${error.reason}. ${cure}`);
  }
  if (documents.length > 1) {
    throw new InputError("INVALID_PLAN", `${name}  holds several YAML documents. Remove the "---" between them.`);
  }
  if (expandedSize(documents[0], new Map()) > limit) {
    throw new InputError("INVALID_PLAN", `${name}  its aliases expand past the limit on a plan's size. Use fewer.`);
  }
  return documents[0];
}

function expandedSize(value: unknown, sizes: Map<object, number>): number {
  if (typeof value !== "object" || value === null) return typeof value === "string" ? value.length + 1 : 1;
  let size = sizes.get(value);
  if (size === undefined) {
    // What contains itself has no end.
    sizes.set(value, Number.POSITIVE_INFINITY);
    size = Object.values(value).reduce((sum: number, item) => sum + expandedSize(item, sizes), 1);
    sizes.set(value, size);
  }
  return size;
}

/** Gives `name:line:column` for a problem: that of its path, or of the nearest part of it that was written. */
export function placesIn(text: string, name: string): (problem: Omit<Problem, "message">) => string {
  let events: Event[] | undefined;
  return ({ path, isKey }) => {
    events ??= parseEvents(text, {});
    let [node, offset] = [1, Math.max(0, startOf(events[1]))];
    for (const [depth, step] of path.entries()) {
      const entry = findEntry(text, events, node, step);
      if (!entry) break;
      const valueStart = isKey && depth === path.length - 1 ? -1 : startOf(events[entry.value]);
      offset = valueStart < 0 ? Math.max(offset, startOf(events[entry.key])) : valueStart;
      node = entry.value;
    }
    const before = text.slice(0, offset);
    return `${name}:${before.split("\n").length}:${offset - before.lastIndexOf("\n")}`;
  };
}

function findEntry(text: string, events: Event[], node: number, step: PropertyKey) {
  const isMapping = events[node]?.type === EVENT_ID.MAPPING;
  if (!isMapping && events[node]?.type !== EVENT_ID.SEQUENCE) return undefined;
  for (let key = node + 1, index = 0; events[key]?.type !== EVENT_ID.POP; index++) {
    const value = isMapping ? after(events, key) : key;
    const event = events[key];
    const name = isMapping && event?.type === EVENT_ID.SCALAR ? getScalarValue(text, event) : String(index);
    if (name.toLowerCase() === String(step).toLowerCase()) return { key, value };
    key = after(events, value);
  }
  return undefined;
}

/** The index of the event that follows a whole node. */
function after(events: Event[], node: number): number {
  let [next, depth] = [node, 0];
  do {
    const type = events[next++]?.type;
    if (type === EVENT_ID.MAPPING || type === EVENT_ID.SEQUENCE) depth++;
    if (type === EVENT_ID.POP) depth--;
  } while (depth > 0);
  return next;
}

function startOf(event: Event | undefined): number {
  if (event?.type === EVENT_ID.SCALAR) return event.valueStart;
  if (event?.type === EVENT_ID.ALIAS) return event.anchorStart;
  return event && "start" in event ? event.start : -1;
}
