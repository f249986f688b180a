import type { PublicKey } from "@aw/evidence";
import { acceptMail, type Mail } from "@aw/runner/remote";
import type { Depot } from "@aw/worktree";
import type { Client } from "@temporalio/client";
import { mailRefOf, readLetter, type Ticket, workflowIdOf } from "../protocol.ts";
import { pause, persist } from "../trouble.ts";

const OPENING_POLL_MS = 50;
const FIRST_POLL_MS = 1000;

interface Postbox {
  readonly client: Client;
  readonly depot: Depot;
  readonly trusted: readonly PublicKey[];
  readonly ticket: Ticket;
  /** The run's folder. */
  readonly dir: string;
  readonly syncMs: number;
  /** The coordinator wants the run to end. The answer to a heartbeat says so too, but later. */
  onStop(): void;
}

/** Passes the coordinator's mail on to a run until `over` aborts. Temporal says when there is some, and git has it. */
export async function collectMail(box: Postbox, owed: Mail["messages"], over: AbortSignal): Promise<void> {
  const { depot, ticket, dir } = box;
  async function pass(mail: Mail | undefined): Promise<void> {
    while (mail && !(await acceptMail(dir, mail)) && (await pause(OPENING_POLL_MS, over)));
  }
  if (owed.length > 0) await pass({ messages: owed, decisions: [] });
  // A short run is over before it costs a poll.
  if (!(await pause(Math.min(box.syncMs, FIRST_POLL_MS), over))) return;
  for await (const _ of signalsTo(box, over)) {
    await persist(() => depot.fetch(mailRefOf(ticket)), over);
    const head = await depot.repository.objects.readCommit(mailRefOf(ticket));
    await pass(head && (await readLetter(box, { kind: "mail", run: ticket.run, commit: head.id })));
  }
}

/**
 * An activity cannot receive a signal, but it can wait for one to appear in its workflow's history. If the run outlives
 * its workflow, there may be mail at any time.
 */
async function* signalsTo({ client, ticket, syncMs, onStop }: Postbox, over: AbortSignal): AsyncGenerator<void> {
  const asked = { namespace: client.options.namespace, execution: { workflowId: workflowIdOf(ticket.run) } };
  let nextPageToken: Uint8Array | undefined;
  do {
    const poll = () =>
      client.workflowService.getWorkflowExecutionHistory({ ...asked, waitNewEvent: true, nextPageToken });
    const page = await persist(poll, over);
    if (over.aborted) return;
    const events = page.history?.events ?? [];
    if (events.some((event) => event.workflowExecutionCancelRequestedEventAttributes)) return onStop();
    if (events.some((event) => event.workflowExecutionSignaledEventAttributes)) yield;
    nextPageToken = page.nextPageToken;
  } while (nextPageToken.length > 0);
  while (await pause(syncMs, over)) yield;
}
