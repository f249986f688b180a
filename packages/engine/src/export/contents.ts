import { existsSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { digest, headFileOf, RECEIPT_FILE, reviewFileOf, type Store, storeAt } from "@aw/evidence";
import type { Reading } from "../status/read.ts";
import { teamBoards } from "../status/teams.ts";
import { boardReceiptOf, journalsOf } from "../verify/board-receipt.ts";
import type { VerifiedBoard } from "../verify/records.ts";
import type { VerifiedRun } from "../verify/run.ts";
import type { TarEntry } from "./tar.ts";

export interface ArchivedFile extends TarEntry {
  readonly sha256: string;
}

/**
 * A verified board's evidence, in order of name, as a store of its own: with the board in `board/`, its teams in
 * `teams/` and their commits in `commits/`.
 */
export function contentsOf(reading: Reading, { runs, commits }: VerifiedBoard): ArchivedFile[] {
  const store = storeAt(reading.project.stateDir);
  const teams = teamBoards(reading).map(([{ board }, team]) => [join("teams", board), team] as const);
  const boards = [["board", reading] as const, ...teams];
  const files = [
    ...boards.flatMap(([folder, { places, progress }]) =>
      asTheyStand([boardReceiptOf(places), ...journalsOf(places, progress)], (file) =>
        join(folder, relative(places.dir, file)),
      ),
    ),
    ...[...runs.values()].flatMap((run) => [...sealedFilesOf(run, store), ...reviewsOf(run, store)]),
    ...[...commits].map(([id, raw]) => held(join("commits", id), raw)),
  ];
  return files.sort((a, b) => (a.name < b.name ? -1 : 1));
}

const held = (name: string, content: Buffer): ArchivedFile => ({ name, content, sha256: digest(content) });

/** These can still grow, so the very bytes that are signed are kept. */
const asTheyStand = (files: readonly string[], nameOf: (file: string) => string) =>
  files.filter((file) => existsSync(file)).map((file) => held(nameOf(file), readFileSync(file)));

/** These were just checked against their digests, and are read again only to be packed. */
function sealedFilesOf({ dir, sha256 = "", statement }: VerifiedRun, store: Store): ArchivedFile[] {
  const folder = relative(store.dir, dir);
  return [{ name: RECEIPT_FILE, digest: { sha256 } }, ...(statement?.subject ?? [])].map(({ name, digest }) => ({
    name: `${folder}/${name}`,
    content: `${dir}/${name}`,
    sha256: digest.sha256,
  }));
}

function reviewsOf({ id }: VerifiedRun, store: Store): ArchivedFile[] {
  const chain = reviewFileOf(store, id);
  return asTheyStand([chain, headFileOf(chain)], (file) => relative(store.dir, file));
}
