import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Config } from "../config/config.ts";
import { InputError } from "../input/error.ts";
import type { Problem } from "../input/problems.ts";
import { MIB, readText, readTextFile } from "../input/text-file.ts";
import { compilePlan } from "../plan/compile.ts";
import type { OpenOptions } from "../plan/open.ts";
import type { Plan } from "../plan/plan.ts";
import { MAX_PLAN_MIB } from "../plan/schema.ts";
import { likelySetup } from "../plan/starter.ts";
import { parseYaml } from "../plan/yaml.ts";
import { readBoard } from "../status/read.ts";
import { type Project, slug } from "../store/places.ts";
import { specOf } from "../store/tasks.ts";
import { boardNameOf, documentOf, IMPORTERS, type PlanEntry, type Recognised, recognise } from "./convert.ts";

const isFolder = (path: string) => path !== "-" && existsSync(path) && statSync(path).isDirectory();

async function packAt(path: string, { list }: OpenOptions): Promise<Recognised> {
  if (list?.tag !== undefined) throw new InputError("INVALID_ARGUMENT", "A pack has no tags. Remove --tag.");
  return { format: "prompt pack", list: (await import("../packs/pack.ts")).readPack(path).list };
}

const listIn = async (path: string, text: string, { list = {}, importers }: OpenOptions) =>
  recognise(path, text, list, await importers?.());

/** The plan of the list or the pack at `path`, if it is one. */
export async function planOfList(path: string, config: Config, options: OpenOptions): Promise<Plan | undefined> {
  // A pipe was emptied when it was tried as a plan.
  if (!existsSync(path) || !(isFolder(path) || statSync(path).isFile())) return undefined;
  const found = await (isFolder(path)
    ? packAt(path, options)
    : listIn(path, readTextFile(path, path, MAX_PLAN_MIB), options));
  if (!found && /\.(md|markdown)$/i.test(path)) {
    const cure = `A checklist has lines such as "- [ ] Add a test". For one task, give the text to -p.`;
    throw new InputError("INVALID_PLAN", `${path} has no tasks. ${cure}`);
  }
  if (!found) return undefined;
  const { list: given = {}, onNote } = options;
  const [name, project] = [boardNameOf(path, found.list, given), await options.project?.()];
  const landed = project && !options.fresh ? landedOn(project, name) : undefined;
  const { document, notes } = documentOf(path, found.list, given, landed);
  for (const note of notes) onNote?.(note);
  const dir = realpathSync(dirname(resolve(path)));
  const origin = { source: { file: join(dir, basename(resolve(path))), list: given, set: options.set }, name, dir };
  return compilePlan(withSetup(document, project), { ...origin, place: placeIn(path, document) }, config);
}

/** A plan that was made of a list. */
export interface Imported {
  /** The name of the importer that read it. */
  readonly format: string;
  readonly document: PlanEntry;
  /** What was left out, or could not be expressed. */
  readonly notes: readonly string[];
}

/** Converts the list or the pack at `path`, where `-` is `stdin`. The plan that comes back is a valid one. */
export async function importPlan(
  path: string,
  config: Config,
  options: Pick<OpenOptions, "list" | "importers" | "project"> & { readonly stdin?: AsyncIterable<Uint8Array> } = {},
): Promise<Imported> {
  const { list: given = {}, stdin } = options;
  async function fromText(): Promise<Recognised> {
    const text =
      path === "-" && stdin ? await readText(stdin, "The input", MAX_PLAN_MIB) : readTextFile(path, path, MAX_PLAN_MIB);
    return (await listIn(path, text, options)) ?? refuseUnknown(path, text);
  }
  const { format, list } = await (isFolder(path) ? packAt(path, options) : fromText());
  const { document, notes } = documentOf(path, list, given);
  const whole = withSetup(document, await options.project?.());
  compilePlan(
    whole,
    { source: { args: [] }, name: "imported", dir: dirname(path), place: placeIn(path, document) },
    config,
  );
  return { format, document: whole, notes };
}

function refuseUnknown(path: string, text: string): never {
  // The place of a stray comma is of more use than a list of formats.
  if (/\.json$/i.test(path) || /^\s*[{[]\s*["{]/.test(text)) parseYaml(text, path, MAX_PLAN_MIB * MIB);
  const formats = `${IMPORTERS.map(({ name }) => name).join(", ")}, or a prompt pack's folder`;
  const cause =
    text.trim() === "" ? "is empty" : /^\W*tasks"?:/m.test(text) ? "looks like a plan already" : "is no task list";
  throw new InputError(
    "INVALID_PLAN",
    `${path === "-" ? "The input" : path} ${cause}. What can be imported: ${formats}.`,
  );
}

/** As with a single prompt, checks are likely to need the repository's packages. */
function withSetup(document: PlanEntry, project: Project | undefined): PlanEntry {
  const setup = project && document.checks && document.setup === undefined && likelySetup(project.location.root);
  return setup ? { setup, ...document } : document;
}

function landedOn(project: Project, name: string): Map<string, string> {
  const completed = (slug(name) && readBoard(project, slug(name))?.tasks.list({ status: "completed" })) || [];
  return new Map(
    completed.map(specOf).flatMap(({ name, work }) => (work.kind === "agent" ? [[name, work.prompt]] : [])),
  );
}

const placeIn =
  (path: string, { tasks }: PlanEntry) =>
  ({ path: [key, index] }: Problem) =>
    key === "tasks" && typeof index === "number" ? `${path}, item ${tasks[index]?.id}:` : `${path}:`;
