import { InputError } from "../input/error.ts";
import { readTextFile } from "../input/text-file.ts";

/** The object in a JSON file that a person wrote. */
export const readJsonObject = (file: string) => parseJsonObject(readTextFile(file, file, 1), file);

/** `name` is what to call the text in an error. */
export function parseJsonObject(text: string, name: string): Record<string, unknown> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    // The rest of its message quotes the text, which may hold a key.
    const place = (error as Error).message.match(/ at position \d+/)?.[0] ?? "";
    throw new InputError("INVALID_ARGUMENT", `${name} is not valid JSON${place}. Correct it.`);
  }
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return { ...value };
  throw new InputError("INVALID_ARGUMENT", `${name} must hold a JSON object, between { and }.`);
}
