import { readFileSync } from "node:fs";

/** False if `name` is certainly no string in that journal. Searching its text costs a small part of replaying it. */
export function mayMention(journal: string, name: string): boolean {
  try {
    return readFileSync(journal, "utf8").includes(JSON.stringify(name));
  } catch {
    // The journal's own reader knows what that means.
    return true;
  }
}
