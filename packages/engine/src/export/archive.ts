import { createHash, randomUUID } from "node:crypto";
import { createWriteStream, existsSync, mkdtempSync, renameSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import {
  claimedTypeOf,
  digestFile,
  type Fault,
  filesOf,
  loadSigningKey,
  type PublicKey,
  RECEIPT_FILE,
  RECEIPT_LIMIT,
  readPlainFile,
  signStatement,
  storeAt,
  verify,
} from "@aw/evidence";
import { InputError } from "../input/error.ts";
import { type Reading, readHistory } from "../status/read.ts";
import { openRepository } from "../status/repository.ts";
import { type Home, keyFileOf, placesAt } from "../store/places.ts";
import { readTasks } from "../store/task-log.ts";
import { type Audit, auditOf } from "../verify/audit.ts";
import { examineBoard, isAtRest } from "../verify/board.ts";
import { verifyRecords } from "../verify/records.ts";
import { type Auditor, auditorOf } from "../verify/run.ts";
import { withTeams } from "../verify/teams.ts";
import { contentsOf } from "./contents.ts";
import { firstOfTar, hasTarMagic, tarOf, unpackTar } from "./tar.ts";

const PREDICATE = "urn:aw:archive:v1";
const COMMIT_LIMIT = 2 ** 20;

/** Nothing is written if the audit has faults. */
export interface Exported {
  readonly audit: Audit;
  readonly archive?: { readonly file: string; readonly sha256: string; readonly key: string };
}

function temporaryFolder() {
  const dir = mkdtempSync(join(tmpdir(), "aw-archive-"));
  return { dir, [Symbol.dispose]: () => rmSync(dir, { recursive: true, force: true }) };
}

export const isArchive = (file: string): boolean =>
  existsSync(file) && statSync(file).isFile() && (file.endsWith(".tar") || hasTarMagic(file));

/**
 * Verifies a board and writes all of its evidence to `file`. The same evidence always gives the same bytes. The tar is
 * not compressed: compressors differ between versions, and a reader would have to trust a size.
 */
export async function exportBoard(reading: Reading, file: string): Promise<Exported> {
  await requireExportable(reading, file);
  await using repository = await openRepository(reading);
  const verified = await examineBoard(reading, repository);
  const { audit, sha256 } = verified;
  if (audit.faults.length > 0) return { audit };

  const files = contentsOf(reading, verified);
  const key = await loadSigningKey(keyFileOf(reading.project));
  const { base, tip } = reading.progress;
  const predicate = { schema: "aw/archive/v1", board: reading.places.name, base, tip, receipt_sha256: sha256 };
  const subject = files.map(({ name, sha256 }) => ({ name, digest: { sha256 } }));
  const receipt = Buffer.from(signStatement({ subject, predicateType: PREDICATE, predicate }, key));
  const written = await writeWhole(file, tarOf([{ name: RECEIPT_FILE, content: receipt }, ...files]));
  return { audit, archive: { file, sha256: written, key: key.id } };
}

/** Replaces `file` durably or not at all, and returns its digest. */
async function writeWhole(file: string, chunks: AsyncIterable<Buffer>): Promise<string> {
  const [draft, hash] = [join(dirname(file), `.aw-${randomUUID()}`), createHash("sha256")];
  async function* hashed() {
    for await (const chunk of chunks) {
      hash.update(chunk);
      yield chunk;
    }
  }
  try {
    await pipeline(hashed(), createWriteStream(draft, { flags: "wx", flush: true }));
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
  return hash.digest("hex");
}

/** Whoever signed it: this only keeps a slip from destroying another file. */
async function claimsToBeArchive(file: string): Promise<boolean> {
  const first = await firstOfTar(file, RECEIPT_LIMIT);
  return first?.name === RECEIPT_FILE && claimedTypeOf(first.bytes.toString()) === PREDICATE;
}

async function requireExportable(reading: Reading, file: string): Promise<void> {
  if (!isAtRest(reading)) {
    const cure = reading.isEngineAlive ? 'Wait for it with "aw wait".' : 'Continue it with "aw run".';
    throw new InputError(
      "REFUSED",
      `The board "${reading.places.name}" has not come to rest, so it is not sealed. ${cure}`,
    );
  }
  if (!existsSync(`${dirname(file)}/`))
    throw new InputError("INVALID_ARGUMENT", `There is no folder ${dirname(file)}. Make it first.`);
  const existing = statSync(file, { throwIfNoEntry: false });
  if (existing && !(existing.isFile() && (existing.size === 0 || (await claimsToBeArchive(file))))) {
    throw new InputError("INVALID_ARGUMENT", `${file} exists and is not an archive that aw wrote. Name another file.`);
  }
}

/** Checks every byte of an archive. It needs no repository, and with `keys` no state. */
export async function verifyArchive(
  home: Home & Pick<Auditor, "env">,
  file: string,
  keys?: readonly PublicKey[],
): Promise<Audit> {
  using stage = temporaryFolder();
  const { dir } = stage;
  const failed = (faults: Fault[]) => ({ ...auditOf([]), faults });
  const problem = await unpackTar(file, dir);
  if (problem) return failed([{ file, problem: `is not an archive that aw wrote: ${problem}` }]);

  const auditor = { ...auditorOf(home, keys), store: storeAt(dir) };
  const inside = (faults: Fault[]) =>
    faults.map((fault) => ({ ...fault, file: `${file}:${fault.file.replace(`${dir}/`, "")}` }));
  const { faults, statement } = await verify(dir, auditor.trusted);
  if (faults.length > 0) return failed(inside(faults));
  const places = placesAt(join(dir, "board"));
  const { progress } = readHistory(places);
  if (statement?.predicateType !== PREDICATE || !progress) return failed([{ file, problem: "holds no board" }]);
  // Headers, order and padding are not signed. They can only be what packing the signed files gives.
  const repacked = createHash("sha256");
  const entries = [RECEIPT_FILE, ...filesOf(dir)].map((name) => ({ name, content: join(dir, name) }));
  for await (const chunk of tarOf(entries)) repacked.update(chunk);
  if (repacked.digest("hex") !== (await digestFile(file)))
    return failed([{ file, problem: "was changed after export, outside its files" }]);

  async function readCommits(ids: readonly string[]) {
    const found = ids.map((id) => [id, readPlainFile(join(dir, "commits", id), COMMIT_LIMIT)] as const);
    return new Map(found.flatMap(([id, raw]) => (typeof raw === "string" ? [] : [[id, raw] as const])));
  }
  const root = { places, progress, tasks: readTasks(places, progress) };
  const verified = await verifyRecords(auditor, { ...root, isAtRest: true, readCommits });
  const { audit } = await withTeams(verified, root, async (board) => {
    const places = placesAt(join(dir, "teams", basename(board)));
    const { progress, engine } = readHistory(places);
    const isAtRest = engine?.ended !== undefined;
    return (
      progress &&
      verifyRecords(auditor, { places, progress, tasks: readTasks(places, progress), isAtRest, readCommits })
    );
  });
  return { ...audit, faults: inside(audit.faults) };
}
