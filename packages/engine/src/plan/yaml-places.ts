import { EVENT_ID, type Event, getScalarValue, parseEvents } from "js-yaml";
import type { Problem } from "../input/problems.ts";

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
