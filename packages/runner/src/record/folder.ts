import { randomBytes } from "node:crypto";
import { closeSync, existsSync, mkdirSync, open, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { type Contract, contractSchema, type Outcome, outcomeSchema, receiptDigest, sync } from "@aw/evidence";
import { customRandom } from "nanoid";
import type { SealedRun } from "../request.ts";

const openFile = promisify(open);
// Its own source of bytes would load all of Web Crypto.
const randomPart = customRandom("0123456789abcdefghjkmnpqrstvwxyz", 8, randomBytes);

/** An id that sorts by time and is safe in a path, a ref and a shell. */
export function newId(): string {
  return `${new Date().toISOString().slice(2, 19).replace(/[-:]/g, "").replace("T", "-")}-${randomPart()}`;
}

/** The files of one run. */
export class RunFolder {
  readonly dir: string;

  constructor(runsDir: string, id: string) {
    this.dir = join(runsDir, id);
  }

  create(): this {
    mkdirSync(this.dir, { recursive: true, mode: 0o700 });
    return this;
  }

  file(name: string): string {
    return join(this.dir, name);
  }

  /** Leaves these files empty. Making a file can cost ten times what filling it does, so that is done off the thread. */
  async blank(...names: string[]): Promise<void> {
    await Promise.all(names.map((name) => openFile(this.file(name), "w", 0o600).then(closeSync)));
  }

  /** It is written at once, and is on the disk when this resolves. */
  writeContract(contract: Contract, prompt: string): Promise<void> {
    writeFileSync(this.file("prompt.md"), prompt);
    writeFileSync(this.file("output.log"), "");
    writeFileSync(this.file("contract.json"), `${JSON.stringify(contract, null, 2)}\n`);
    return sync(this.file("contract.json"));
  }

  /** Undefined if the run has not got that far. */
  readContract(): Contract | undefined {
    const text = existsSync(this.file("contract.json")) ? readFileSync(this.file("contract.json"), "utf8") : "";
    return text.endsWith("}\n") ? contractSchema.parse(JSON.parse(text)) : undefined;
  }

  writeOutcome(outcome: Outcome): void {
    writeFileSync(this.file("outcome.json"), `${JSON.stringify(outcome, null, 2)}\n`);
  }

  /** Undefined until the run has a receipt. */
  readSealed(): SealedRun | undefined {
    const receiptSha256 = receiptDigest(this.dir);
    return receiptSha256 ? { outcome: this.readOutcome(), receiptSha256 } : undefined;
  }

  /** Only for a sealed run. */
  readOutcome(): Outcome {
    // Compiling the parser would cost more than a plan's worth of outcomes do without it.
    return outcomeSchema.parse(JSON.parse(readFileSync(this.file("outcome.json"), "utf8")), { jitless: true });
  }
}
