import { closeSync, existsSync, mkdirSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  digest,
  envelopeSchema,
  parseRecord,
  RECEIPT_FILE,
  RUN_PREDICATE,
  type RunError,
  readReceipt,
  storeAt,
  trustKey,
  verify,
} from "@aw/evidence";
import { type Host, RunFolder, runError, type SealedRun } from "@aw/runner";
import { readMessages } from "@aw/runner/live";
import { adoptRun, type Mirror } from "@aw/runner/remote";
import type { Link } from "./link.ts";

const untrusted = (problem: string, suggestion: string | null = null) =>
  runError("UNTRUSTED_RESULT", `The worker's result ${problem}.`, { retryable: false, suggestion });

/** What it takes to check a result. */
type Source = Pick<Link, "depot" | "trusted" | "scratch"> & { readonly host: Pick<Host, "runsDir"> };

/**
 * Makes a worker's result this machine's record of the run, or says why it cannot be believed. Until it has verified,
 * none of it enters the runs or the user's repository.
 */
export const acceptResult = (link: Link, run: string, mirror: Mirror, commit: string) =>
  withVerified(link, run, commit, (staged) => adopt(link, run, staged, mirror));

/** What `acceptResult` would give, with nothing kept. */
export const readResult = (source: Source, run: string, commit: string) =>
  withVerified(source, run, commit, async (staged) => ({
    outcome: staged.readOutcome(),
    receiptSha256: digest(readFileSync(staged.file(RECEIPT_FILE))),
  }));

async function withVerified(
  source: Source,
  run: string,
  commit: string,
  use: (staged: RunFolder) => Promise<SealedRun>,
) {
  const staged = new RunFolder(source.scratch, run).create();
  try {
    return (await unpack(source, staged, commit)) ?? (await faultOf(source, run, staged)) ?? (await use(staged));
  } finally {
    rmSync(staged.dir, { recursive: true, force: true });
  }
}

/** The receipt comes first, so that only the files that a trusted key names are written. */
async function unpack({ depot, trusted }: Source, staged: RunFolder, commit: string): Promise<RunError | undefined> {
  async function extract(name: string): Promise<void> {
    mkdirSync(dirname(staged.file(name)), { recursive: true });
    const file = openSync(staged.file(name), "w");
    await depot.parcels.read(commit, name, (chunk) => writeFileSync(file, chunk)).finally(() => closeSync(file));
  }
  await extract(RECEIPT_FILE);
  const receipt = readReceipt(staged.file(RECEIPT_FILE), trusted);
  if (typeof receipt === "string") {
    const signer = signerOf(staged)?.replace(/\W/g, "").slice(0, 16) ?? "unknown";
    const cure = 'If that worker is yours, pass what "aw key" prints there to --trust.';
    return untrusted(`has a receipt that ${receipt} (its key is ${signer})`, cure);
  }
  const names = receipt.statement.subject.map(({ name }) => name);
  if (names.some((name) => name.split("/").includes(".."))) return untrusted("names a file outside its folder");
  for (const name of names) await extract(name);
  return undefined;
}

async function faultOf(
  { host, depot, trusted }: Source,
  run: string,
  staged: RunFolder,
): Promise<RunError | undefined> {
  const folder = new RunFolder(host.runsDir, run);
  const { faults, statement } = await verify(staged.dir, trusted);
  if (faults[0]) return untrusted(`has a ${faults[0].file} that ${faults[0].problem}`);
  if (statement?.predicateType !== RUN_PREDICATE || statement.predicate.id !== run)
    return untrusted("is another run's");

  const { base, snapshot } = staged.readOutcome();
  if (!base || base !== folder.readContract()?.base) return untrusted("starts from another commit");
  if (!snapshot) return undefined;
  const commit = await depot.repository.objects.readCommit(snapshot.commit);
  const isOnBase = commit?.id === base || commit?.parents.join() === base;
  return commit?.tree === snapshot.tree && isOnBase ? undefined : untrusted("lacks the commit that its receipt names");
}

async function adopt(link: Link, run: string, staged: RunFolder, mirror: Mirror): Promise<SealedRun> {
  const { host, depot } = link;
  const { base, snapshot } = staged.readOutcome();
  if (base && snapshot && snapshot.commit !== base) {
    await depot.handOver(snapshot.commit, base);
    await host.repository.refs.update({ ref: `${host.snapshotRefs}/${run}`, to: snapshot.commit });
  }
  rememberSigner(link, staged);
  await mirror.close(readMessages(staged.dir));
  return await adoptRun(new RunFolder(host.runsDir, run), staged.dir);
}

/** What has landed must go on verifying, with no --trust. */
function rememberSigner({ host, trusted }: Link, staged: RunFolder): void {
  const [store, id] = [storeAt(dirname(host.runsDir)), signerOf(staged)];
  const key = trusted.find((key) => key.id === id);
  if (key && id !== host.key.id && !existsSync(join(store.trusted, `${id}.pem`))) trustKey(store, key);
}

const signerOf = (staged: RunFolder) =>
  parseRecord(envelopeSchema, readFileSync(staged.file(RECEIPT_FILE), "utf8"))?.signatures[0].keyid;
