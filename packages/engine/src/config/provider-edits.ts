import { mkdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { saveFile } from "@aw/evidence/store";
import { type ImportedProviders, importCcFleet, selectProvider } from "@aw/subagent";
import { InputError } from "../input/error.ts";
import { readTextFile } from "../input/text-file.ts";
import type { Home } from "../store/places.ts";
import type { Config } from "./config.ts";
import { reviseConfig } from "./edit.ts";
import { type NewProvider, providerTable, storedKeysOf } from "./new-provider.ts";
import { providerCalled } from "./providers.ts";
import { parseToml } from "./toml.ts";
import type { Edit } from "./toml-edits.ts";

/** Adds a provider, and an agent of the same name so that plans can use it. Returns the new configuration. */
export function addProvider(home: Home, given: NewProvider, env: NodeJS.ProcessEnv): Promise<Config> {
  const { name, secret, isDefault, replace } = given;
  const provider = providerTable(given, home, env);
  return reviseConfig(home, ({ providers, agents }) => {
    if (Object.hasOwn(providers, name) && !replace) {
      throw new InputError("NAME_TAKEN", `The provider "${name}" exists. Add --replace, or choose another name.`);
    }
    const edits: Edit[] = [{ path: ["providers", name], value: provider }];
    const agent = { kind: "claude", provider: name, profile: "slim" };
    if (!Object.hasOwn(agents, name)) edits.push({ path: ["agents", name], value: agent });
    if (isDefault) edits.push({ path: ["default_provider"], value: name });
    return {
      edits,
      beforeSaving: () => secret && "keys" in secret && storeKeys(storedKeysOf(home, name), secret.keys),
    };
  });
}

function storeKeys(file: string, keys: readonly string[]): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  saveFile(file, `${JSON.stringify(keys.map((key) => ({ key })))}\n`, { mode: 0o600 });
}

/** Removes a provider, the agent of its name that uses it, and any keys that aw stored for it. */
export async function removeProvider(home: Home, name: string): Promise<Config> {
  const stored = storedKeysOf(home, name);
  let ownsKeys = false;
  const after = await reviseConfig(home, (config) => {
    ownsKeys = providerCalled(config, name).secret_ref === stored;
    const users = Object.keys(config.agents).filter((agent) => config.agents[agent]?.provider === name);
    const others = users.filter((agent) => agent !== name);
    if (others.length > 0) {
      const cure = `Change or remove them in ${home.configFile} first.`;
      throw new InputError("REFUSED", `These agents use "${name}": ${others.join(", ")}. ${cure}`);
    }
    const edits: Edit[] = [{ path: ["providers", name] }, ...users.map((agent): Edit => ({ path: ["agents", agent] }))];
    return { edits: config.default_provider === name ? [...edits, { path: ["default_provider"] }] : edits };
  });
  const isShared = Object.values(after.providers).some(({ secret_ref }) => [secret_ref].flat().includes(stored));
  if (ownsKeys && !isShared) rmSync(stored, { force: true });
  return after;
}

/** Makes `name` the provider of jobs that name none. */
export function setDefaultProvider(home: Home, name: string): Promise<Config> {
  return reviseConfig(home, (config) => {
    providerCalled(config, name);
    const chosen = selectProvider({ ...config, default_provider: name });
    if (!chosen.ok) throw new InputError("REFUSED", `${chosen.error_msg} ${chosen.suggestion}`);
    return { edits: [{ path: ["default_provider"], value: name }] };
  });
}

/** Adds the entries of a cc-fleet providers.toml. What is configured already stays as it is, with a notice. */
export async function importProviders(home: Home, file: string): Promise<ImportedProviders> {
  const found = await importCcFleet(file, parseToml(readTextFile(file, file, 1), file)).catch(
    (error: NodeJS.ErrnoException) => {
      throw error.code === "SUBAGENT_BAD_ARGS" ? new InputError("INVALID_CONFIG", error.message) : error;
    },
  );
  const added: ImportedProviders = { providers: {}, agents: {}, notices: [...found.notices] };
  await reviseConfig(home, (config) => {
    const edits: Edit[] = [];
    for (const name of Object.keys(found.agents)) {
      for (const kind of ["providers", "agents"] as const) {
        const value = found[kind][name];
        if (!value) continue;
        if (!Object.hasOwn(config[kind], name)) {
          edits.push({ path: [kind, name], value });
          Object.assign(added[kind], { [name]: value });
        } else if (!isDeepStrictEqual(config[kind][name], value)) {
          added.notices.push(`[${kind}.${name}] is configured already, and was left as it is.`);
        }
      }
    }
    if (config.default_provider || !found.default_provider) return { edits };
    added.default_provider = found.default_provider;
    return { edits: [...edits, { path: ["default_provider"], value: found.default_provider }] };
  });
  return added;
}
