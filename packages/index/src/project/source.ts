import { existsSync } from "node:fs";
import { join } from "node:path";
import type { PublicKey, Store } from "@aw/evidence";
import type { Projection } from "../tables.ts";
import { projectBoard } from "./board.ts";
import { projectRun } from "./run.ts";

/** Reads the folder `source` of the store. What cannot be read becomes a row of `errors`, and hides nothing else. */
export async function project(store: Store, source: string, trusted: readonly PublicKey[]): Promise<Projection> {
  const gone = { source, sha256: null, rows: {} };
  try {
    const found = source.startsWith("runs/")
      ? await projectRun(store, source, trusted)
      : await projectBoard(store, source, trusted);
    // It may have been removed while it was being read.
    return found && (!found.rows.errors?.length || existsSync(join(store.dir, source))) ? found : gone;
  } catch (error) {
    const { syscall, code } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    if (!existsSync(join(store.dir, source))) return gone;
    return {
      ...gone,
      rows: { sources: [{ is_open: 0 }], errors: [{ file: source, problem: `cannot be read (${code})` }] },
    };
  }
}
