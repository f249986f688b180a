import { existsSync, readFileSync } from "node:fs";
import { Refusal } from "../results/result.ts";

/** Parses one of an agent CLI's own files. An absent or empty one is an empty table. */
export function readUserFile<Content>(path: string, parse: (text: string) => unknown = JSON.parse): Partial<Content> {
  const text = existsSync(path) ? readFileSync(path, "utf8") : "";
  try {
    return text.trim() ? Object(parse(text)) : {};
  } catch {
    // The parser's own message may quote a token.
    throw new Refusal("KEY_INVALID", `${path} is damaged. Repair it, or log in again.`);
  }
}

const SECRET_NAME = /(key|token|secret|password|headers|authorization)$/i;

/** The values in `table`, at any depth, whose names say that they are secret. */
export const secretsIn = (table: object): string[] =>
  Object.entries(table).flatMap(([name, value]) => {
    if (typeof value === "string") return SECRET_NAME.test(name) ? [value] : [];
    return secretsIn(value ?? {});
  });
