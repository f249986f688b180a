import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Config } from "../config/config.ts";
import { expandHome } from "../config/sandbox.ts";
import { misuse } from "../input/error.ts";
import { readTextFile } from "../input/text-file.ts";
import { readKey } from "../verify/keys.ts";

/** What the command line says of a fleet. Each part goes before the configuration's. */
export interface FleetChoice {
  readonly temporal?: string;
  readonly remote?: string;
  readonly namespace?: string;
  readonly queue?: string;
  /** Public keys, as files or as text. They add to the configuration's. */
  readonly trust?: readonly string[];
}

const TEMPORAL_PORT = 7233;

/** The options of `@aw/temporal`, with every file read. */
export function fleetOptions(choice: FleetChoice, { fleet = {} }: Config, env: NodeJS.ProcessEnv) {
  const { temporal = fleet.temporal, remote = fleet.remote, namespace = fleet.namespace, queue = fleet.queue } = choice;
  if (!temporal) throw misuse('Name the Temporal server: --temporal HOST:PORT, or "temporal" under [fleet].');
  if (!remote) {
    throw misuse(
      'A fleet trades code and evidence through git. Name a remote: --remote URL, or "remote" under [fleet].',
    );
  }
  if (queue?.trim() === "") throw misuse("The queue's name is empty. Give one, or leave --queue out.");
  const read = (path: string) => readTextFile(expandHome(path, env), `The file ${path} under [fleet]`, 1);
  const pem = (path: string) => Buffer.from(read(path));
  const { tls, api_key_file } = fleet;
  const keys = [...(choice.trust ?? []), ...(fleet.trust ?? []).map((path) => expandHome(path, env))];
  return {
    address: addressOf(temporal),
    remote: remoteOf(expandHome(remote, env)),
    namespace,
    queue: queue?.trim(),
    trusted: keys.map(readKey),
    tls:
      typeof tls === "object"
        ? {
            ca: tls.ca ? pem(tls.ca) : undefined,
            client: tls.cert && tls.key ? { crt: pem(tls.cert), key: pem(tls.key) } : undefined,
            serverName: tls.server_name,
          }
        : tls,
    apiKey: (api_key_file ? read(api_key_file) : env.TEMPORAL_API_KEY)?.trim() || undefined,
    lostAfterMs: fleet.lost_after,
    syncMs: fleet.sync_interval,
    env,
  };
}

function addressOf(given: string): string {
  const [, host, port = TEMPORAL_PORT] = given.trim().match(/^([\w.-]+|\[[\da-f:]+\])(?::(\d{1,5}))?$/i) ?? [];
  if (host && Number(port) < 2 ** 16) return `${host}:${port}`;
  throw misuse(`"${given}" is not a Temporal address. Give HOST:PORT with no scheme, such as 127.0.0.1:7233.`);
}

/** Git runs in other folders, so a path must be absolute. What has a colon before any slash is a URL to git. */
function remoteOf(given: string): string {
  if (/^[^/]*:/.test(given)) return given;
  if (existsSync(given)) return resolve(given);
  const cure = 'Give its URL, not its name. "git init --bare DIR" makes one for a trial.';
  throw misuse(`The git remote "${given}" is neither a URL nor a folder. ${cure}`);
}
