/** Fields that hold a user's own data. */
const VERBATIM = new Set(["env", "params", "resultSchema", "list", "args", "set", "result", "fallbacks", "children"]);

/** Tables whose keys are a user's names, and whose values are aw's. */
const BY_NAME = new Set(["inputs", "namedChecks"]);

/** A library's value with its fields spelled as all of aw's JSON spells them. */
export function snakeCased(value: unknown, keepsKeys = false): unknown {
  if (Array.isArray(value)) return value.map((item) => snakeCased(item));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => {
      if (keepsKeys) return [key, snakeCased(item)];
      const name = key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
      return [name, VERBATIM.has(key) ? item : snakeCased(item, BY_NAME.has(key))];
    }),
  );
}
