import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import type { Agent } from "../agents/agent.ts";
import { Refusal } from "../results/result.ts";
import { providerSchema, speaksOpenAi } from "./provider.ts";
import { OWN_LOGIN, PROVIDER_NAME, type Providers } from "./select.ts";

type Table = Record<string, unknown>;

/** Tables to merge into a configuration. Keys stay where they are. */
export interface ImportedProviders extends Providers {
  agents: Record<string, Agent>;
  /** What changed meaning on the way, for a person to read. */
  notices: string[];
}

/**
 * Reads a cc-fleet `providers.toml`, or takes `parsed` as its content. It rejects if the file is invalid, with `code`
 * `SUBAGENT_BAD_ARGS`.
 */
export async function importCcFleet(file: string, parsed?: Table): Promise<ImportedProviders> {
  const invalid = (message: string) => new Refusal("SUBAGENT_BAD_ARGS", `${file}: ${message}`);
  const read = () =>
    Promise.all([import("smol-toml"), readFile(file, "utf8")])
      .then(([{ parse }, text]) => parse(text))
      // The rest of a message quotes the file, which may hold a key.
      .catch((error) => Promise.reject(invalid(error.message.split("\n")[0])));
  const { version, default_provider, ...tables }: Table = parsed ?? (await read());
  if (version !== 1)
    throw invalid("a cc-fleet file starts with version = 1, with no quotes. No other can be imported.");

  const imported: ImportedProviders = { providers: {}, agents: {}, notices: [] };
  for (const [name, value] of Object.entries(tables)) {
    if (!PROVIDER_NAME.test(name) || name === OWN_LOGIN) throw invalid(`"${name}" cannot name a provider. Rename it.`);
    const table: Table = Object.fromEntries(Object.entries(Object(value)).filter(([, value]) => value !== ""));
    if (table.protocol === "codex-oauth" || table.secret_backend === "codex-oauth") {
      imported.agents[name] = { kind: "codex", model: String(table.default_model ?? "default") };
      imported.notices.push(`"${name}" used a ChatGPT login, so it is now a codex agent. Run \`codex login\` once.`);
      continue;
    }
    const { data, error } = providerSchema.safeParse(translate(name, table, resolve(dirname(file), "secrets")));
    if (!data) throw invalid(`${name}.${error.issues[0]?.path.join(".")}: ${error.issues[0]?.message}`);
    imported.providers[name] = data;
    imported.agents[name] = { kind: "claude", provider: name, profile: "slim" };
  }

  if (typeof default_provider !== "string" || default_provider === "") return imported;
  if (Object.hasOwn(imported.providers, default_provider)) return { ...imported, default_provider };
  imported.notices.push(`The default "${default_provider}" is not among the imported providers. Choose another.`);
  return imported;
}

function translate(name: string, { default_permission: _interactiveOnly, ...table }: Table, secrets: string): Table {
  const keySet = resolve(secrets, `${name}.keys.json`);
  const { upstream_url, ...rest } = table;
  return {
    // There, `base_url` is the address of cc-fleet's own proxy.
    ...(speaksOpenAi(table) ? { ...rest, base_url: upstream_url } : table),
    ...(table.secret_backend === "file" && {
      secret_ref: existsSync(keySet) ? keySet : resolve(secrets, String(table.secret_ref)),
    }),
  };
}
