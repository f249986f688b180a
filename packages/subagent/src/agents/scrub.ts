import { createHash, randomUUID } from "node:crypto";
import { existsSync, lstatSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { spellings } from "../process/mask.ts";

const DEBT_FILE = "to-mask.json";
const CLUE_BYTES = 3;

/** Where secrets may get to, and how to know each again without keeping it. */
interface Debt {
  schema: "aw/to-mask/v1";
  paths: string[];
  salt: string;
  secrets: { opening: string; bytes: number; sha256: string }[];
}

const digest = (salt: string, bytes: Buffer) => createHash("sha256").update(salt).update(bytes).digest("hex");

/** Notes what {@link scrubState} will have to mask, so that another process can do it if this one is killed. */
export function noteSecrets(stateDir: string, paths: string[], values: readonly string[]): void {
  const salt = randomUUID();
  const secrets = spellings(values)
    .map((value) => Buffer.from(value))
    .map((bytes) => ({
      opening: bytes.toString("hex", 0, CLUE_BYTES),
      bytes: bytes.length,
      sha256: digest(salt, bytes),
    }));
  const file = join(stateDir, DEBT_FILE);
  const debt: Debt = { schema: "aw/to-mask/v1", paths, salt, secrets };
  writeFileSync(`${file}.new`, JSON.stringify(debt), { mode: 0o600, flush: true });
  renameSync(`${file}.new`, file);
}

/** Masks the secrets of the last run in `stateDir`, unless that has been done. The run's processes must have ended. */
export function scrubState(stateDir: string): void {
  const file = join(stateDir, DEBT_FILE);
  if (!existsSync(file)) return;
  const debt: Debt = JSON.parse(readFileSync(file, "utf8"));
  if (debt.secrets.length > 0) for (const path of debt.paths) scrub(join(stateDir, path), debt);
  rmSync(file, { force: true });
}

/** Links are not followed: one leads to the user's login. */
function scrub(path: string, debt: Debt): void {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) for (const name of readdirSync(path)) scrub(join(path, name), debt);
  if (!stats?.isFile()) return;
  const content = readFileSync(path);
  // Written over in place and at the same length, so a database's offsets hold, and a kill here loses nothing.
  if (blankOut(content, debt)) writeFileSync(path, content, { flag: "r+" });
}

function blankOut(content: Buffer, { salt, secrets }: Debt): boolean {
  let isChanged = false;
  for (const { opening, bytes, sha256 } of secrets) {
    const clue = Buffer.from(opening, "hex");
    for (let at = content.indexOf(clue); at !== -1; at = content.indexOf(clue, at + 1)) {
      if (digest(salt, content.subarray(at, at + bytes)) !== sha256) continue;
      content.fill("*", at, at + bytes);
      isChanged = true;
    }
  }
  return isChanged;
}
