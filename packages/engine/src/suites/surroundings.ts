// What a check's result depends on besides its command and the tree.

import { createHmac } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Context, variablesOf } from "../loop/context.ts";
import type { Variables } from "../plan/plan.ts";

/**
 * A digest of the set-up, the copied files and the variables' values, with a task's `own`, and after it one for each
 * variable that is passed through. Undefined if there are none. They are keyed, since a ledger is shared and a plain
 * digest would let its reader guess at a password.
 */
export function surroundingsOf({ settings, host, project }: Context, own: Variables = {}): string | undefined {
  const { setup, copy } = settings;
  const wanted = { ...settings.env, ...own };
  if (!setup && copy.length === 0 && Object.keys(wanted).length === 0) return undefined;
  const key = host.key.privateKey.export({ type: "pkcs8", format: "der" });
  const hashOf = (value: unknown) => createHmac("sha256", key).update(JSON.stringify(value));
  const fixed = hashOf([setup, Object.entries(wanted).sort()]);
  for (const path of copy) {
    for (const [name, mode, bytes] of filesAt(project.location.root, path)) {
      fixed.update(JSON.stringify([name, mode, bytes.length])).update(bytes);
    }
  }
  const passed = Object.entries(variablesOf(wanted, host.env)).filter(([name]) => wanted[name] === null);
  return [fixed, ...passed.sort().map(hashOf)].map((hash) => hash.digest("hex")).join(" ");
}

/**
 * Whether a pass in the surroundings `before` still holds. An approval may come from a shell or a page that lacks the
 * plan's variables, which is no reason to fail the work.
 */
export function areAlike({ ledger }: Context, now: string | undefined, before: string | undefined): boolean {
  if (now === undefined || ledger.history.engine?.plan) return now === before;
  return now.split(" ").every((part) => before?.includes(part));
}

/** Follows links, as the copy does. What cannot be read is left out, and the copy will say why. */
function* filesAt(root: string, path: string): Generator<[name: string, mode: number, bytes: Buffer]> {
  try {
    const file = join(root, path);
    const stats = statSync(file);
    if (stats.isFile()) yield [path, stats.mode, readFileSync(file)];
    if (stats.isDirectory()) for (const name of readdirSync(file).sort()) yield* filesAt(root, join(path, name));
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
  }
}

/**
 * Puts a change of the board's surroundings on record, after which no earlier result of its checks is reused. Only for
 * when a person asks for work: a copied file that never stops changing would otherwise have checks run for ever.
 */
export async function noteSurroundings(context: Context): Promise<void> {
  const digest = surroundingsOf(context);
  if (digest !== context.progress.suites.surroundings) await context.ledger.append({ type: "surroundings", digest });
}
