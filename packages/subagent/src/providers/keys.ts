import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { Refusal } from "../results/result.ts";
import { homeOf } from "../sandbox/credentials.ts";
import type { Provider } from "./provider.ts";

/** Long enough for a person to unlock a password manager. */
const COMMAND_TIMEOUT_MS = 60_000;

type CommandBackend = Exclude<Provider["secret_backend"], "file" | "env" | "none">;

const COMMANDS: Record<CommandBackend, (ref: string) => [string, ...string[]]> = {
  command: (ref) => ["sh", "-c", ref],
  pass: (ref) => ["pass", "show", ref],
  "1password": (ref) => ["op", "read", ref],
  vault(ref) {
    const [path = "", field = "key"] = ref.split("#");
    return ["vault", "kv", "get", `-field=${field}`, path];
  },
  keyring: (ref) =>
    process.platform === "darwin"
      ? ["security", "find-generic-password", "-w", "-s", ref]
      : ["secret-tool", "lookup", "service", ref],
};

const refsOf = (provider: Provider) => [provider.secret_ref ?? []].flat();
const keyPath = (ref: string, env: NodeJS.ProcessEnv) => resolve(homeOf(env), ref.replace(/^~\//, ""));

/** The files that hold a provider's keys, which every sandbox should hide. Relative paths start at the home folder. */
export const secretFiles = (provider: Provider, env: NodeJS.ProcessEnv): string[] =>
  provider.secret_backend === "file" ? refsOf(provider).map((ref) => keyPath(ref, env)) : [];

async function fetchSecret({ secret_backend }: Provider, ref: string, env: NodeJS.ProcessEnv, signal?: AbortSignal) {
  if (secret_backend === "none") return undefined;
  if (secret_backend === "env") return env[ref];
  if (secret_backend === "file") return readFile(keyPath(ref, env), "utf8");
  const { execa } = await import("execa");
  const [program, ...args] = COMMANDS[secret_backend](ref);
  const limits = { timeout: COMMAND_TIMEOUT_MS, cancelSignal: signal };
  const { stdout } = await execa(program, args, { env, extendEnv: false, cwd: "/", stdin: "ignore", ...limits });
  return stdout;
}

async function readKey(provider: Provider, index: number, env: NodeJS.ProcessEnv, signal?: AbortSignal) {
  const ref = refsOf(provider)[index] ?? "";
  // Neither the reference nor a command's output is quoted: a key pasted in the wrong place would be.
  const source = `Key ${index + 1} of secret_ref (${provider.secret_backend})`;
  const secret = await fetchSecret(provider, ref, env, signal).catch(({ code, exitCode }) => {
    if (signal?.aborted) throw new Refusal("SUBAGENT_STOPPED", "The agent was stopped before it started.");
    throw new Refusal("KEY_INVALID", `${source} could not be read: ${code ?? `exit ${exitCode ?? "by signal"}`}.`);
  });
  // `pass` keeps notes on the lines after the secret.
  const key = secret?.trim().split("\n")[0]?.trim();
  if (!key) throw new Refusal("KEY_INVALID", `${source} is missing or empty.`);
  if (!/^[!-~]+$/.test(key)) throw new Refusal("KEY_INVALID", `${source} holds characters that no key has.`);
  return key;
}

const turns = new Map<string, number>();

/** Round robin starts at a random key, so that processes which each make one run also spread the load. */
function firstKey(provider: Provider, count: number): number {
  const id = JSON.stringify(provider.secret_ref);
  const previous = provider.key_rotation === "round_robin" ? turns.get(id) : undefined;
  const turn = previous === undefined ? Math.floor(Math.random() * count) : (previous + 1) % count;
  turns.set(id, turn);
  return turn;
}

/** The keys for one run, in the order in which to try them. */
export async function readKeys(provider: Provider, env: NodeJS.ProcessEnv, signal?: AbortSignal): Promise<string[]> {
  const count = refsOf(provider).length;
  if (count === 0) return [];
  if ((provider.key_rotation ?? "off") === "off") return [await readKey(provider, 0, env, signal)];
  const first = firstKey(provider, count);
  const keys: string[] = [];
  for (let step = 0; step < count; step++) keys.push(await readKey(provider, (first + step) % count, env, signal));
  return keys;
}
