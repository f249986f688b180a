import { existsSync, mkdirSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { boardNames, InputError, type Project, slug } from "@aw/engine";
import { placesOf, suggest } from "@aw/engine/trials";
import { boardsIn, parseRecord, type Store, saveFile } from "@aw/evidence";
import * as z from "zod";
import { trialResultSchema } from "../result.ts";
import type { Sealed } from "../scoring/sealed.ts";
import { boardNameOf } from "./board-plan.ts";

const manifestSchema = z.object({
  schema: z.literal("aw/evaluation/v1"),
  name: z.string(),
  file: z.string().nullable(),
  generation: z.string(),
  /** What `HEAD` and other names meant when it began. They keep that meaning until it starts afresh. */
  revisions: z.record(z.string(), z.string()),
  scorers: z.array(z.string()).nullable(),
  threshold: z.number(),
  seed: z.number(),
  /** The agents whose cost comes from a provider's configured prices. */
  priced: z.array(z.string()),
  trials: z.array(
    trialResultSchema
      .pick({ task: true, arm: true, repetition: true, pairing: true, unsandboxed: true })
      .extend({ name: z.string(), digest: z.string(), is_paid: z.boolean() }),
  ),
});

/** The trials that an evaluation was last asked for, so that a report needs neither its file nor its configuration. */
export type Manifest = z.infer<typeof manifestSchema>;

const FILE = "evaluation.json";

const fileOf = (project: Project, board: string) => join(placesOf(project, board).dir, FILE);

export function writeManifest(project: Project, manifest: Manifest): void {
  const file = fileOf(project, boardNameOf(manifest.name));
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  saveFile(file, JSON.stringify(manifest));
}

const readManifest = (file: string) =>
  existsSync(file) ? parseRecord(manifestSchema, readFileSync(file, "utf8")) : undefined;

/** Undefined if the board is no evaluation's. */
export const manifestOfBoard = (project: Project, board: string): Manifest | undefined =>
  readManifest(fileOf(project, board));

/** The evaluation, of whichever repository, that has the run as a trial. */
export function manifestOfRun(store: Store, { contract, terms }: Sealed): Manifest | undefined {
  const boards = terms ? boardsIn(store).filter((path) => basename(path) === contract?.board) : [];
  return boards
    .flatMap((path) => readManifest(join(store.boards, path, FILE)) ?? [])
    .find(({ trials }) => trials.some(({ digest }) => digest === terms?.digest));
}

/** The evaluations that have been run from files in this repository, the most recently active first. */
export function listEvaluations(project: Project): Manifest[] {
  // A trial's board stands for its evaluation, which has no ledger until its plans have run.
  const boards = boardNames(project).flatMap((board) => [board, board.replace(/-[\da-f]{12}$/, "")]);
  return [...new Set(boards)]
    .flatMap((board) => manifestOfBoard(project, board) ?? [])
    .filter(({ file }) => file !== null);
}

/** The evaluation that `name` means, by its name, its board's or its file. With no name, the most recently active. */
export function findEvaluation(project: Project, name?: string): Manifest {
  const named =
    name && (manifestOfBoard(project, boardNameOf(slug(name))) ?? manifestOfBoard(project, slug(name) || "-"));
  if (named) return named;
  const all = listEvaluations(project);
  const path = name && existsSync(name) && realpathSync(name);
  const found = all.find(({ file }) => name === undefined || file === path);
  if (found) return found;
  if (name === undefined || path || all.length === 0) {
    const what = path ? `${name} has not been run` : "No evaluation has been run";
    throw new InputError("NOT_FOUND", `${what} in this repository. Run "aw eval run" first.`);
  }
  const names = all.map((manifest) => manifest.name);
  throw new InputError("NOT_FOUND", `There is no evaluation "${name}". ${suggest(name, names, "evaluations")}`);
}
