import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { saveFile } from "@aw/evidence/store";
import { InputError } from "../input/error.ts";
import { suggest } from "../input/suggest.ts";
import type { Home } from "../store/places.ts";
import { readScript } from "./source.ts";

const NAME = /^[\w-][\w.-]{0,63}$/;

/** A script that every repository can run by name. */
export interface SavedWorkflow {
  readonly name: string;
  readonly file: string;
  readonly description: string;
  readonly when_to_use: string | null;
}

export const savedDirOf = ({ configFile }: Home) => join(dirname(configFile), "workflows");

const fileOf = (home: Home, name: string) => join(savedDirOf(home), `${name}.js`);

function savedNames(home: Home): string[] {
  const files = existsSync(savedDirOf(home)) ? readdirSync(savedDirOf(home)) : [];
  return files.flatMap((file) => (file.endsWith(".js") ? file.slice(0, -3) : [])).sort();
}

/** The file of the workflow saved under `name`, if there is one. */
export const findSaved = (home: Home, name: string): string | undefined =>
  NAME.test(name) && existsSync(fileOf(home, name)) ? fileOf(home, name) : undefined;

/** As {@link findSaved}, or throws. */
export function requireSaved(home: Home, name: string): string {
  const file = findSaved(home, name);
  if (file) return file;
  const cure = `${suggest(name, savedNames(home), "saved workflows")} "aw plan save SCRIPT" saves one.`;
  throw new InputError("NOT_FOUND", `No workflow is saved as "${name}". ${cure}`);
}

/** Checks a script and keeps a copy, in place of any of that name. The name is its `meta.name` by default. */
export function saveWorkflow(home: Home, path: string, given?: string): SavedWorkflow {
  const { text, meta } = readScript(path);
  const name = given ?? meta.name;
  if (!NAME.test(name)) {
    const rule = "Give a --name of up to 64 letters, digits, dots, dashes and underscores, with no dot first.";
    throw new InputError("INVALID_ARGUMENT", `"${name}" cannot name a workflow. ${rule}`);
  }
  mkdirSync(savedDirOf(home), { recursive: true, mode: 0o700 });
  saveFile(fileOf(home, name), text, { mode: 0o600 });
  return describe(home, name);
}

/** In order of name. One that has been edited into a mistake is described by that. */
export const savedWorkflows = (home: Home): SavedWorkflow[] => savedNames(home).map((name) => describe(home, name));

function describe(home: Home, name: string): SavedWorkflow {
  const file = fileOf(home, name);
  try {
    const { description, whenToUse } = readScript(file).meta;
    return { name, file, description, when_to_use: whenToUse ?? null };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { name, file, description: error.message, when_to_use: null };
  }
}
