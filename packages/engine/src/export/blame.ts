import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { type Disposition, type Fault, isSignedLanding, RECEIPT_FILE, readPlainFile, standingOf } from "@aw/evidence";
import { type BlamedLines, blame, GitError, Repository } from "@aw/worktree";
import { InputError } from "../input/error.ts";
import { wholeOf } from "../stacks/combine.ts";
import { findBoard } from "../status/read.ts";
import { type Project, RUN_TRAILER } from "../store/places.ts";
import type { RecordOf } from "../store/records.ts";
import { type Auditor, auditorOf, verifyRun } from "../verify/run.ts";

import { everyLanding, type Landed } from "./landings.ts";

const NAMES_A_RUN = new RegExp(`^${RUN_TRAILER}: ([\\w-]+)$`, "m");
const PROMPT_LIMIT = 16 * 2 ** 20;
const SUBJECT_WIDTH = 200;

/** The run behind a commit. */
export interface Origin {
  readonly run: string;
  readonly board: string | null;
  readonly task: string | null;
  readonly agent: string | null;
  /** False if only the commit's message names the run, as after a rebase. Anyone can write a message. */
  readonly landed: boolean;
  /** The first line of its prompt or command. */
  readonly asked: string;
  readonly prompt: string;
  readonly receipt: string;
  readonly faults: Fault[];
  readonly review: Disposition | null;
}

export interface Blame {
  readonly lines: BlamedLines[];
  /** By commit, for those that a run made. */
  readonly origins: Record<string, Origin>;
}

/** Leads from the lines of a file, in the checkout or at the tip of `board`, to the runs that wrote them. */
export async function blameFile(
  project: Project,
  file: string,
  { board, lines }: { board?: string; lines?: string } = {},
): Promise<Blame> {
  await using repository = await Repository.open(project.location, { env: project.env, scratch: project.stateDir });
  const revision = board === undefined ? undefined : await wholeOf(findBoard(project, board), repository);
  // Git compares paths as text, and knows the checkout by its real one.
  const folder = existsSync(dirname(file)) ? realpathSync(dirname(file)) : resolve(dirname(file));
  const path = join(folder, basename(file));
  const outer = await blame(repository, path, { revision, lines }).catch((error) => {
    if (!(error instanceof GitError)) throw error;
    const cure =
      board === undefined && /no such path/.test(error.message) ? " If it is not merged yet, add --board NAME." : "";
    throw new InputError(
      "INVALID_ARGUMENT",
      `${file} cannot be blamed: ${error.message.replace(/^.*?fatal: /, "").split("\n")[0]}.${cure}`,
    );
  });

  const [auditor, landings] = [auditorOf(project), everyLanding(project)];
  const grafts = await teamGrafts(repository, outer, landings);
  const blamed = grafts.length > 0 ? await blame(repository, path, { revision, lines, grafts }) : outer;
  const origins: Blame["origins"] = {};
  for (const id of new Set(blamed.flatMap(({ commit }) => commit ?? []))) {
    const record = landings.get(id);
    const run = record?.landing.run ?? (await repository.objects.readCommit(id))?.message.match(NAMES_A_RUN)?.[1];
    if (run) origins[id] = await originOf(auditor, run, record);
  }
  return { lines: blamed, origins };
}

/** A team's work lands as one commit. With the team's branch for a second parent, its lines lead on to the workers. */
async function teamGrafts({ objects }: Repository, blamed: readonly BlamedLines[], landings: Map<string, Landed>) {
  const grafts: string[][] = [];
  for (const id of new Set(blamed.flatMap(({ commit }) => commit ?? []))) {
    const { landing, teamTip } = landings.get(id) ?? {};
    if (landing && teamTip && (await objects.readCommit(teamTip))) grafts.push([id, landing.parent, teamTip]);
  }
  return grafts;
}

async function originOf(auditor: Auditor, run: string, record: RecordOf<"landed"> | undefined): Promise<Origin> {
  const dir = join(auditor.store.runs, run);
  const { faults, contract, dispositions } = await verifyRun(auditor, dir, record?.landing.receipt_sha256);
  const prompt = join(dir, "prompt.md");
  const text = faults.length === 0 ? readPlainFile(prompt, PROMPT_LIMIT) : "";
  return {
    run,
    board: contract?.board ?? null,
    task: record?.task ?? contract?.task ?? null,
    agent: contract?.agent?.name ?? null,
    landed: record !== undefined && (await isSignedLanding(record.landing, record.signature, auditor.trusted)),
    asked: typeof text === "string" ? "" : (text.toString().split("\n", 1)[0] ?? "").slice(0, SUBJECT_WIDTH),
    prompt,
    receipt: join(dir, RECEIPT_FILE),
    faults,
    review: standingOf(dispositions) ?? null,
  };
}
