import type { PublicKey, SigningKey } from "@aw/evidence";
import type { LiveHost } from "@aw/runner";
import type { Depot } from "@aw/worktree";
import type { Workflows } from "./workflows.ts";

/** What a coordinator reaches its fleet with. */
export interface Link {
  readonly host: LiveHost;
  readonly key: SigningKey;
  readonly trusted: readonly PublicKey[];
  readonly depot: Depot;
  readonly workflows: Workflows;
  /** As in a ticket. */
  readonly board: string;
  /** How long the remote may show nothing new of a worker that is alive. */
  readonly silenceMs: number;
  /** Tells the depot that it has this commit, so that no fetch brings it back. */
  noteBase(commit: string): Promise<void>;
  /** For short-lived files, on the file system of the runs. */
  readonly scratch: string;
}
