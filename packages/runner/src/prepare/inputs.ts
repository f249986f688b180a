import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Contract, digest } from "@aw/evidence";
import type { RunFolder } from "../record/folder.ts";
import type { Conditions } from "../request.ts";

/** A value that a task is handed, and the sealed run that it was read from. */
export interface Input {
  readonly text: string;
  readonly from: string;
  /** Several, if that task is a fan-out. */
  readonly runs: readonly string[];
  readonly pointer: string;
}

/** Writes the inputs into the run's folder, where its receipt will cover them, and tells its processes where. */
export function withInputFiles<C extends Conditions>(conditions: C, folder: RunFolder): C {
  const { inputs, sandbox, env } = conditions;
  if (!inputs) return conditions;
  const dir = folder.file("inputs");
  mkdirSync(dir, { recursive: true });
  for (const [name, { text }] of Object.entries(inputs)) writeFileSync(join(dir, name), text, { mode: 0o400 });
  return {
    ...conditions,
    env: { ...env, AW_INPUTS: dir },
    sandbox: sandbox && { ...sandbox, readable: [...sandbox.readable, dir] },
  };
}

/** What a contract says of the inputs. */
export function inputTerms({ inputs }: Conditions): Contract["inputs"] {
  const terms = Object.entries(inputs ?? {}).map(([name, { text, from, runs, pointer }]) => [
    name,
    { from, runs, pointer, sha256: digest(text) },
  ]);
  return inputs && Object.fromEntries(terms);
}
