import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { findProgram } from "../process/find-program.ts";
import { Refusal } from "../results/result.ts";
import { homeOf } from "../sandbox/credentials.ts";
import type { Provider } from "./provider.ts";

/** Long enough for a person to unlock a password manager. */
const COMMAND_TIMEOUT_MS = 60_000;

const KEYCHAIN_OPTIONS: Record<string, string> = { service: "-s", account: "-a", label: "-l" };

type CommandBackend = Exclude<Provider["secret_backend"], "file" | "env" | "none">;

const COMMANDS: Record<CommandBackend, (ref: string) => [string, ...string[]]> = {
  command: (ref) => ["sh", "-c", ref],
  pass: (ref) => ["pass", "show", ref],
  "1password": (ref) => ["op", "read", ref],
  vault(ref) {
    const [path = "", field = "key"] = ref.split("#");
    return ["vault", "kv", "get", `-field=${field}`, path];
  },
  keyring(ref) {
    const words = ref.trim().split(/\s+/);
    const pairs = words.length === 1 ? ["service", ...words] : words;
    if (process.platform !== "darwin") return ["secret-tool", "lookup", ...pairs];
    const options = pairs.map((word, index) => (index % 2 === 0 ? (KEYCHAIN_OPTIONS[word] ?? word) : word));
    return ["security", "find-generic-password", "-w", ...options];
  },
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

/** One secret is one key, or a JSON list of `{ key, enabled }`. `pass` keeps notes on the lines after the first. */
function keysIn(secret = ""): string[] {
  const text = secret.trim();
  const entries: { key: string; enabled?: boolean }[] = text.startsWith("[")
    ? JSON.parse(text)
    : [{ key: text.split("\n")[0] }];
  return entries.filter(({ key, enabled }) => key && enabled !== false).map(({ key }) => key.trim());
}

async function readRef(provider: Provider, index: number, env: NodeJS.ProcessEnv, signal?: AbortSignal) {
  // Neither the reference nor a command's output is quoted: a key pasted in the wrong place would be.
  const refuse = (why: string) =>
    new Refusal("KEY_INVALID", `Entry ${index + 1} of secret_ref (${provider.secret_backend}) ${why}.`);
  const keys = await fetchSecret(provider, refsOf(provider)[index] ?? "", env, signal)
    .then(keysIn)
    .catch(({ code, exitCode, name }) => {
      if (signal?.aborted) throw new Refusal("SUBAGENT_STOPPED", "The agent was stopped before it started.");
      throw refuse(`could not be read: ${code ?? (exitCode ? `exit code ${exitCode}` : name)}`);
    });
  if (keys.length === 0) throw refuse("is missing or empty");
  if (keys.some((key) => !/^[!-~]+$/.test(key))) throw refuse("holds characters that no key has");
  return keys;
}

/** Why a provider's keys could not be read, as far as that shows without running a command or using the network. */
export async function keyProblem(provider: Provider, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const backend = provider.secret_backend;
  if (backend === "none") return undefined;
  if (backend === "file" || backend === "env") {
    const reads = refsOf(provider).map((_, index) => readRef(provider, index, env));
    return Promise.all(reads).then(
      () => undefined,
      (refusal: Refusal) => refusal.message,
    );
  }
  const [program] = COMMANDS[backend]("");
  return findProgram(program, env) ? undefined : `${program}, which reads the key, is not on PATH.`;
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
  const rotates = (provider.key_rotation ?? "off") !== "off";
  const keys: string[] = [];
  for (const index of refsOf(provider).keys()) {
    keys.push(...(await readRef(provider, index, env, signal)));
    if (!rotates) return keys.slice(0, 1);
  }
  const first = firstKey(provider, keys.length);
  return [...keys.slice(first), ...keys.slice(0, first)];
}
