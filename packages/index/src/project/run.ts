import { existsSync } from "node:fs";
import { basename, join, relative } from "node:path";
import {
  type Fault,
  lacksReceipt,
  type PublicKey,
  parseRecord,
  RECEIPT_FILE,
  readDispositions,
  readPlainFile,
  receiptDigest,
  reviewFileOf,
  type Store,
  standingOf,
  verify,
} from "@aw/evidence";
import type * as z from "zod";
import type { Projection, Row } from "../tables.ts";
import {
  type ContractFields,
  contractFields,
  incidentFields,
  type PredicateFields,
  permissionFields,
  predicateFields,
} from "./records.ts";

const FILES = { contract: "contract.json", incidents: "incidents.jsonl", permissions: "permissions.jsonl" };
const KEEP = Object.values(FILES);
const FILE_LIMIT = 64 * 2 ** 20;

type Files = ReadonlyMap<string, Buffer>;

/** A run's rows. Those of a sealed run come only from bytes that verified. */
export async function projectRun(
  store: Store,
  source: string,
  trusted: readonly PublicKey[],
): Promise<Projection | undefined> {
  const [dir, run] = [`${store.dir}/${source}`, basename(source)];
  const { faults, statement, sha256, kept } = await verify(dir, trusted, { keep: KEEP });
  if (!sha256 && faults[0]?.problem === "is missing" && !lacksReceipt(dir))
    return existsSync(dir) ? openRun(source, dir, run) : undefined;

  const predicate = statement && predicateFields.safeParse(statement.predicate).data;
  if (statement && !predicate) faults.push({ file: RECEIPT_FILE, problem: "is of an unknown form" });
  if (predicate?.id && predicate.id !== run)
    faults.push({ file: RECEIPT_FILE, problem: `belongs to the run ${predicate.id}` });
  const errorsOf = (found: readonly Fault[]) =>
    found.map(({ file, problem }) => ({ file: `${source}/${file}`, problem }));
  const sources = [{ is_open: 0 }];
  if (faults.length > 0 || !predicate || !sha256) {
    return {
      source,
      sha256: receiptDigest(dir) ?? null,
      rows: { sources, runs: [{ run, state: "damaged" }], errors: errorsOf(faults) },
    };
  }

  const { contract, incidents, permissions, unread } = recordsIn(kept, run);
  // Most runs have no review, and asking is cheaper than failing to open one.
  const { dispositions = [], fault } = existsSync(reviewFileOf(store, run))
    ? readDispositions(store, { run, receipt_sha256: sha256 }, trusted)
    : {};
  const standing = fault ? undefined : standingOf(dispositions);
  const row = Object.assign(asked(run, contract), ended(predicate, contract), {
    // Checks that run apart from any work, as on the base or a merged tree, have no contract.
    kind: !kept.has(FILES.contract) ? "recheck" : contract?.job ? "job" : "task",
    review: standing?.action,
    reviewer: standing?.reviewer.email,
  });
  const errors = [...errorsOf(unread), ...(fault ? [{ ...fault, file: relative(store.dir, fault.file) }] : [])];
  return { source, sha256, rows: { sources, runs: [row], incidents, permissions, errors } };
}

/** Its files are still being written, so one that cannot be read is no error yet. */
function openRun(source: string, dir: string, run: string): Projection {
  const files = KEEP.flatMap((name) => {
    const bytes = readPlainFile(join(dir, name), FILE_LIMIT);
    return typeof bytes === "string" ? [] : [[name, bytes] as const];
  });
  const { contract, incidents, permissions } = recordsIn(new Map(files), run);
  return {
    source,
    sha256: null,
    rows: { sources: [{ is_open: 1 }], runs: [{ ...asked(run, contract), state: "open" }], incidents, permissions },
  };
}

function recordsIn(files: Files, run: string) {
  const unread: Fault[] = [];
  function parse<Schema extends z.ZodType>(schema: Schema, file: string, text: string, where = "") {
    const record = parseRecord(schema, text);
    if (!record) unread.push({ file, problem: `is of an unknown form${where}` });
    return record;
  }
  function journal<Schema extends z.ZodObject>(schema: Schema, file: string) {
    const lines = files.get(file)?.toString().split("\n").slice(0, -1) ?? [];
    return lines.flatMap((text, index) => {
      const record = parse(schema, file, text, ` at line ${index + 1}`);
      return record ? [{ ...record, run, line: index + 1 }] : [];
    });
  }
  const contract = files.get(FILES.contract);
  // A request that waited has a second line, which settles it.
  const requests = new Map(
    journal(permissionFields, FILES.permissions).map((record) => [record.request ?? record.line, record]),
  );
  return {
    contract: contract && parse(contractFields, FILES.contract, contract.toString()),
    incidents: journal(incidentFields, FILES.incidents),
    permissions: [...requests.values()].map((record) => ({ ...record, decided_by: record.by })),
    unread,
  };
}

function asked(run: string, contract: ContractFields = {}): Row<"runs"> {
  const { board, task, job, ticket, tier, agent, attempt, retry_of, sandbox, started_by, created_at } = contract;
  return {
    run,
    kind: job ? "job" : task ? "task" : null,
    board,
    task,
    job: job?.id,
    ticket,
    tier,
    agent: agent?.name,
    attempt,
    retry_of,
    sandbox,
    started_by: started_by?.email,
    started_at: created_at,
  };
}

/** The budget or the provider ended the run. */
const CUT_SHORT = new Set([
  "BUDGET_EXHAUSTED",
  "RATE_LIMITED",
  "KEY_INVALID",
  "INSUFFICIENT_BALANCE",
  "MODEL_NOT_FOUND",
  "PROVIDER_UNREACHABLE",
  "PROVIDER_API_ERROR",
  "CODEX_CLOUDFLARE_BLOCKED",
]);

/** A run that was cut short says nothing of whether it would have passed, and a review passes whatever it finds. */
const isFirstTry = ({ verdict, error }: PredicateFields, contract: ContractFields | undefined) =>
  contract?.attempt === 1 && !contract.reviews && verdict !== "interrupted" && !CUT_SHORT.has(error ?? "");

function ended(predicate: PredicateFields, contract: ContractFields | undefined): Row<"runs"> {
  const { verdict, ended_at, error, base, work, snapshot, checks, completion } = predicate;
  return {
    state: verdict,
    board: predicate.board ?? contract?.board,
    task: predicate.task ?? contract?.task,
    started_at: contract?.created_at ?? ended_at,
    ended_at,
    duration_ms: contract?.created_at && ended_at ? Date.parse(ended_at) - Date.parse(contract.created_at) : null,
    error_code: error,
    first_try_passed: isFirstTry(predicate, contract) ? Number(verdict === "passed") : null,
    base,
    revision: snapshot?.commit,
    changed_files: snapshot?.changed_files.length,
    checks: checks?.length,
    checks_passed: checks?.filter(({ passed }) => passed).length,
    completion: completion?.status,
    model: work?.model,
    session_id: work?.session_id,
    session_usd: work?.cost_usd,
    session_input_tokens: work?.usage?.input_tokens,
    session_output_tokens: work?.usage?.output_tokens,
  };
}
