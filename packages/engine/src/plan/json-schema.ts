import * as z from "zod";
import { planSchema } from "./schema.ts";

/** The JSON Schema of a plan file, for editors. */
export function planJsonSchema(): object {
  const schema = z.toJSONSchema(planSchema, { io: "input", target: "draft-7" });
  return { title: "aw plan", ...JSON.parse(JSON.stringify(schema), (_key, node) => asTyped(node)) };
}

/** Widens a node to what people may type: see fields.ts. */
function asTyped(node: unknown): unknown {
  if (typeof node !== "object" || node === null || Array.isArray(node)) return node;
  const { scalar, orOne, ...rest } = node as Record<string, unknown>;
  if (scalar) return { ...rest, type: ["string", "number", "boolean"] };
  if (!orOne) return node;
  const { description, ...many } = rest;
  return { description, anyOf: [many, many.items] };
}
