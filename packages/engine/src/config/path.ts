import { isAbsolute } from "node:path";
import { word } from "../plan/fields.ts";

/** The configuration is read from any folder, so no path in it may be relative. */
export const fullPath = word.refine(
  (path) => isAbsolute(path) || path.startsWith("~/"),
  'must start with "/" or "~/".',
);
