import { readFileSync, renameSync, writeFileSync } from "node:fs";
import type { Project } from "@aw/engine";
import * as z from "zod";
import { commentSchema } from "./acts.ts";
import { uiFileOf } from "./address.ts";

const SCHEMA = "aw/ui-drafts/v1";

const ofRunSchema = z.record(z.string(), commentSchema);
const fileSchema = z.object({ drafts: z.record(z.string(), ofRunSchema) });

/** All of one run's comments that are yet to be sent, by row of its diff. */
export const draftsSchema = z.strictObject({ run: z.string(), comments: ofRunSchema });

const fileOf = (project: Project) => uiFileOf(project, "drafts.json");

/** By run. They are kept here because a browser's storage belongs to a port, and each server has a new one. */
export function readDrafts(project: Project): z.infer<typeof fileSchema>["drafts"] {
  try {
    return fileSchema.parse(JSON.parse(readFileSync(fileOf(project), "utf8"))).drafts;
  } catch {
    // A damaged file must not keep new comments from being saved.
    return {};
  }
}

export function saveDrafts(project: Project, { run, comments }: z.infer<typeof draftsSchema>): object {
  const { [run]: _, ...others } = readDrafts(project);
  const drafts = Object.keys(comments).length > 0 ? { ...others, [run]: comments } : others;
  const next = `${fileOf(project)}.${process.pid}`;
  writeFileSync(next, JSON.stringify({ schema: SCHEMA, drafts }), { mode: 0o600, flush: true });
  renameSync(next, fileOf(project));
  return {};
}
