import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { boardNames, InputError, type Project } from "@aw/engine";
import { quoted } from "../print/words.ts";

export const DEFAULT_PLAN = "plan.yaml";

const ENDINGS = [".yaml", ".yml", ".json"];

export const isYamlName = (file: string) => /\.ya?ml$/i.test(file);

/** The file that is meant where none is named. */
export const defaultPlanIn = (dir: string): string | undefined =>
  ENDINGS.map((ending) => join(dir, `plan${ending}`)).find((file) => existsSync(file));

/** Says what was likely meant by a plan that is not there, or by none. */
export function noSuchPlan(file: string | undefined, project: Project | undefined): InputError {
  if (file !== undefined) return new InputError("UNREADABLE_FILE", `${file} does not exist. ${cureFor(file, project)}`);
  const above = project && defaultPlanIn(project.location.root);
  const cure = above
    ? `The repository has one. Name it: ${quoted(relative(".", above))}`
    : 'Name a plan, write one with "aw init", or give a task with -p.';
  return new InputError("INVALID_ARGUMENT", `There is no ${DEFAULT_PLAN} here. ${cure}`);
}

function cureFor(file: string, project: Project | undefined): string {
  const stem = file.replace(/\.(ya?ml|json)$/i, "");
  const near = ENDINGS.map((ending) => stem + ending).find((other) => existsSync(other));
  if (near) return `Did you mean ${quoted(near)}?`;
  if (project && boardNames(project).includes(file)) return `To continue that board: aw run --board ${quoted(file)}`;
  return /^[^/]*\s[^/.]*\.?$/.test(file) ? `If it is a task: aw run -p ${quoted(file)}` : "Check the path.";
}
