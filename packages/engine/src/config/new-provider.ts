import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import {
  OWN_LOGIN,
  PROVIDER_NAME,
  PROVIDER_PRESETS,
  type Provider,
  type ProviderPreset,
  providerSchema,
} from "@aw/subagent";
import { misuse } from "../input/error.ts";
import { report, validate } from "../input/problems.ts";
import { suggest } from "../input/suggest.ts";
import type { Home } from "../store/places.ts";

/** A provider as a person describes it. */
export interface NewProvider {
  readonly name: string;
  /** Default: the preset called `name`, if there is one. */
  readonly preset?: string;
  /** Keys of a `[providers.NAME]` table, unchecked. They override the preset's. */
  readonly fields: Readonly<Partial<Record<keyof Provider, unknown>>>;
  /** Where the key is. `keys` are the keys themselves, for aw to store. Default: where the preset says. */
  readonly secret?:
    | { readonly keys: readonly string[] }
    | { readonly backend: string; readonly refs: readonly string[] };
  readonly isDefault?: boolean;
  readonly replace?: boolean;
}

const PRESETS = new Map<string, ProviderPreset>(Object.entries(PROVIDER_PRESETS));

const CURES = {
  base_url: () => `an address: add --base-url URL, or --preset with one of ${[...PRESETS.keys()].join(", ")}`,
  default_model: () => "a model: add --model NAME",
  secret_backend: () => "a key: add --key-stdin, --key-file, --key-env, --key-command, --secret-backend or --keyless",
};

/** Where aw keeps the keys that it was handed for a provider. */
export const storedKeysOf = ({ stateDir }: Home, name: string) => join(stateDir, "keys", "providers", name);

/** The table for a new provider. No error quotes a reference, since a key given in its place would be shown. */
export function providerTable(given: NewProvider, home: Home, env: NodeJS.ProcessEnv): Provider {
  const { name, preset, fields } = given;
  if (name === OWN_LOGIN) throw misuse(`"${name}" means your own login. Choose another name.`);
  if (!PROVIDER_NAME.test(name)) throw misuse("A provider's name is a letter, then up to 31 letters, digits, _ or -.");
  if (preset !== undefined && !PRESETS.has(preset)) {
    throw misuse(`There is no preset "${preset}". ${suggest(preset, [...PRESETS.keys()], "presets")}`);
  }
  const entries = Object.entries({
    ...PRESETS.get(preset ?? name),
    // A preset's list of models is on its own host, which must not get the key of another.
    ...(fields.base_url !== undefined && { models_endpoint: undefined }),
    ...secretFields(given, home, env),
    ...Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)),
  });
  const table = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  for (const [key, cure] of Object.entries(CURES)) if (!(key in table)) throw misuse(`"${name}" needs ${cure()}.`);

  const parsed = validate(providerSchema, table);
  if ("problems" in parsed) throw misuse(report(parsed.problems, () => `provider ${name}:`));
  const urls = [parsed.data.base_url, parsed.data.models_endpoint ?? []].flat().map((url) => new URL(url));
  if (urls.some(({ username, password }) => username || password)) {
    throw misuse("An address must not hold a login, which would be stored as text. Give the key with --key-stdin.");
  }
  return parsed.data;
}

function secretFields({ name, secret }: NewProvider, home: Home, env: NodeJS.ProcessEnv) {
  if (!secret) return {};
  const rotation = ({ length }: readonly string[]) => (length > 1 ? "round_robin" : undefined);
  if ("keys" in secret) {
    if (secret.keys.length === 0 || secret.keys.some((key) => !/^[!-~]+$/.test(key))) {
      throw misuse("Standard input must hold one key on each line, and nothing else.");
    }
    return { secret_backend: "file", secret_ref: storedKeysOf(home, name), key_rotation: rotation(secret.keys) };
  }
  const refs = secret.refs.map((ref) => checkedRef(secret.backend, ref, env));
  return { secret_backend: secret.backend, secret_ref: refs.length > 1 ? refs : refs[0], key_rotation: rotation(refs) };
}

function checkedRef(backend: string, ref: string, env: NodeJS.ProcessEnv): string {
  if (backend === "env" && (!/^[A-Za-z_]\w*$/.test(ref) || (!(ref in env) && Object.values(env).includes(ref)))) {
    throw misuse("Give the name of the variable, such as ACME_KEY, and not its value.");
  }
  if (backend !== "file" || ref.startsWith("~/")) return ref;
  if (!existsSync(ref)) throw misuse("The key file does not exist. Give its path, or pipe the key to --key-stdin.");
  return resolve(ref);
}
