import type { LineComment } from "@aw/engine/views";
import { ask } from "../api.ts";
import { changes } from "../connection.ts";
import { store } from "../store.ts";

type Drafts = Record<string, Record<number, LineComment>>;

/** Comments that are yet to be sent, by run and then by row of its diff. The server keeps them. */
export const drafts = store<Drafts>({});

/** The runs whose comments the server has yet to hear of, as when it is away. */
const unsaved = new Set<string>();
let turn: Promise<unknown> = Promise.resolve();

async function exchange(): Promise<void> {
  for (const run of [...unsaved]) {
    const comments = drafts.get()[run];
    await ask("/drafts", { run, comments });
    if (drafts.get()[run] === comments) unsaved.delete(run);
  }
  const saved = await ask<Drafts>("/drafts");
  if (unsaved.size === 0 && JSON.stringify(saved) !== JSON.stringify(drafts.get())) drafts.set(saved);
}

function sync(): void {
  // What a failed exchange did not save stays in `unsaved`, for the next change or connection.
  turn = Promise.allSettled([turn.then(exchange)]);
}

sync();
changes.listen((board) => board === null && sync());

function change(run: string, comments: Drafts[string]): void {
  drafts.set({ ...drafts.get(), [run]: comments });
  unsaved.add(run);
  sync();
}

export function setDraft(run: string, row: number, comment: LineComment | undefined): void {
  const { [row]: _, ...others } = drafts.get()[run] ?? {};
  change(run, comment ? { ...others, [row]: comment } : others);
}

export const discardDrafts = (run: string): void => change(run, {});
