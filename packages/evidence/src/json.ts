import type * as z from "zod";

/** The record that `text` holds. Undefined if it is not JSON, or not of that form. */
export function parseRecord<Schema extends z.ZodType>(schema: Schema, text: string): z.output<Schema> | undefined {
  try {
    return schema.safeParse(JSON.parse(text)).data;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}
