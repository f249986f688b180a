import type { PublicKey } from "@aw/evidence";
import { problemWithRemote, withoutLogin } from "@aw/worktree";
import type { Client } from "@temporalio/client";
import { messageOf } from "./trouble.ts";

/** What a coordinator and its workers have in common. */
export interface FleetOptions {
  /** Temporal's `host:port`. */
  readonly address: string;
  /** `default` by default. */
  readonly namespace?: string;
  /** `true` trusts the system's authorities. It is on by default with an API key. */
  readonly tls?: boolean | { ca?: Buffer; client?: { crt: Buffer; key: Buffer }; serverName?: string };
  readonly apiKey?: string;
  /** The git URL, or absolute path, through which code and evidence travel. */
  readonly remote: string;
  /** The queue that a worker serves, or that takes the tasks with no `runsOn`. `aw` by default. */
  readonly queue?: string;
  /** The other side's keys. Each side also trusts its own. */
  readonly trusted: readonly PublicKey[];
  /** How often live output and steers are exchanged. One second by default. */
  readonly syncMs?: number;
  /** For git. */
  readonly env: NodeJS.ProcessEnv;
}

export const DEFAULTS = { namespace: "default", queue: "aw", syncMs: 1000 } as const;

/** The fleet cannot be used as it was described. Nothing has run because of it. */
export class FleetError extends Error {
  override readonly name = "FleetError";
  readonly code = "FLEET_UNUSABLE";
}

export function connectionOf({ address, tls, apiKey, namespace }: FleetOptions) {
  // Temporal Cloud's regional addresses route by this header.
  const metadata = { ...(apiKey && namespace && { "temporal-namespace": namespace }) };
  if (typeof tls !== "object") return { address, tls, apiKey, metadata };
  const own = { serverRootCACertificate: tls.ca, clientCertPair: tls.client, serverNameOverride: tls.serverName };
  return { address, tls: own, apiKey, metadata };
}

export function unreachable({ address }: FleetOptions, error: unknown): never {
  const cure =
    'Check the address, the TLS settings and the API key. "temporal server start-dev" starts a server for a trial.';
  // The client keeps what the server said, such as that the key is wrong, in the cause.
  const reason = messageOf((error instanceof Error && error.cause) || error).split("\n")[0];
  throw new FleetError(`Temporal does not answer at ${address}: ${reason}\n${cure}`);
}

/** Throws unless the namespace and the git remote can be used. */
export async function requireReachable(client: Client, options: FleetOptions): Promise<void> {
  const { address, remote, env, namespace = DEFAULTS.namespace } = options;
  const [problem] = await Promise.all([
    problemWithRemote(remote, env),
    client.workflowService.describeNamespace({ namespace }).catch((error) => {
      throw new FleetError(`The namespace "${namespace}" at ${address} cannot be used: ${messageOf(error)}`);
    }),
  ]);
  if (problem === undefined) return;
  const cure = 'Give a URL that git can push to with no prompt. "git init --bare DIR" makes one for a trial.';
  throw new FleetError(`The git remote ${withoutLogin(remote)} cannot be read: ${problem}\n${cure}`);
}
