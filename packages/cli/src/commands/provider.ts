import { text } from "node:stream/consumers";
import {
  addProvider,
  type Config,
  importProviders,
  listProviders,
  loadConfig,
  type NewProvider,
  removeProvider,
  setDefaultProvider,
  testProvider,
} from "@aw/engine/config";
import { homeOf, misuse } from "@aw/engine/status";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { withError } from "../print/outcome.ts";
import { oneLine, paint, print, printJson } from "../print/terminal.ts";
import { count } from "../print/words.ts";

interface KeyFlags {
  readonly keyStdin?: boolean;
  readonly keyFile?: string[];
  readonly keyEnv?: string[];
  readonly keyCommand?: string[];
  readonly keyless?: boolean;
  readonly secretBackend?: string;
  readonly secretRef?: string[];
}

interface AddFlags extends Flags, KeyFlags, Pick<NewProvider, "preset" | "replace"> {
  readonly baseUrl?: string;
  readonly protocol?: string;
  readonly modelsEndpoint?: string;
  readonly model?: string;
  readonly strongModel?: string;
  readonly fastModel?: string;
  readonly effort?: string;
  readonly rotation?: string;
  readonly inputPrice?: number;
  readonly outputPrice?: number;
  readonly concurrency?: number;
  readonly default?: boolean;
}

const home = () => homeOf(process.env);

export async function add(name: string, flags: AddFlags): Promise<number> {
  const { inputPrice: input, outputPrice: output, protocol, effort, concurrency, preset, replace } = flags;
  const fields = {
    base_url: flags.baseUrl,
    protocol,
    models_endpoint: flags.modelsEndpoint,
    default_model: flags.model,
    strong_model: flags.strongModel,
    fast_model: flags.fastModel,
    effort,
    key_rotation: flags.rotation,
    prices: (input ?? output) === undefined ? undefined : { input, output },
    concurrency,
  };
  const given = { name, preset, fields, secret: await secretOf(flags), isDefault: flags.default, replace };
  const config = await addProvider(home(), given, process.env);
  return show(config, flags, `Added ${name} to ${home().configFile}. "aw provider test ${name}" tries its key.`);
}

async function secretOf(flags: KeyFlags): Promise<NewProvider["secret"]> {
  const { keyStdin, keyFile, keyEnv, keyCommand, keyless, secretBackend, secretRef } = flags;
  const ways = [
    keyFile && { backend: "file", refs: keyFile },
    keyEnv && { backend: "env", refs: keyEnv },
    keyCommand && { backend: "command", refs: keyCommand },
    keyless && { backend: "none", refs: [] },
    secretBackend && { backend: secretBackend, refs: secretRef ?? [] },
  ].flatMap((way) => way || []);

  if (ways.length > (keyStdin ? 0 : 1)) throw misuse("Say in only one way where the key is.");
  if (secretRef && !secretBackend) throw misuse("--secret-ref needs --secret-backend.");
  if (!keyStdin) return ways[0];
  if (process.stdin.isTTY) throw misuse("A typed key would show on the screen. Pipe it in, or use --key-file.");
  const lines = (await text(process.stdin)).split("\n");
  return { keys: lines.map((line) => line.trim()).filter(Boolean) };
}

export const list = (flags: Flags) => show(loadConfig(home().configFile), flags);

export const rm = async (name: string, flags: Flags) =>
  show(await removeProvider(home(), name), flags, `Removed ${name}.`);

export const setDefault = async (name: string, flags: Flags) => show(await setDefaultProvider(home(), name), flags);

async function show(config: Config, { json }: Flags, closing?: string): Promise<number> {
  const providers = await listProviders(config, process.env);
  const width = Math.max(...providers.map(({ name }) => name.length));
  const lines = providers.map(({ name, default_model, base_url, secret_backend, enabled, problem, ...provider }) => {
    const facts = [
      default_model,
      base_url,
      `key: ${secret_backend}`,
      provider.default && "default",
      !enabled && "disabled",
      problem,
    ];
    return [oneLine(name).padEnd(width), ...facts.flatMap((fact) => (fact ? oneLine(fact) : []))].join("  ");
  });
  if (json) printJson({ providers });
  else
    print(
      ...lines,
      ...(closing ? [oneLine(closing)] : lines.length > 0 ? [] : ['No providers. "aw provider add" adds one.']),
    );
  return EXIT.done;
}

export async function test(name: string | undefined, { json }: Flags): Promise<number> {
  const result = await testProvider(loadConfig(home().configFile), name, process.env);
  if (json) printJson(withError(result));
  else if (!result.ok)
    print(
      `${paint("red", result.error_code)}: ${oneLine(`${result.error_msg} ${result.suggestion} ${result.detail}`)}`,
    );
  else if (!result.models)
    print(oneLine(`${result.provider} answers. It has no list of models, so its key is unproven.`));
  else {
    print(
      oneLine(`${result.provider} answers, with ${count(result.models.length, "model")}: ${result.models.join(", ")}`),
    );
    if (result.unlisted.length > 0) print(paint("yellow", oneLine(`Not among them: ${result.unlisted.join(", ")}`)));
  }
  return result.ok ? EXIT.done : EXIT.failed;
}

export async function importFile(file: string, { json }: Flags): Promise<number> {
  const { providers, agents, notices, default_provider = null } = await importProviders(home(), file);
  const added = { providers: Object.keys(providers), agents: Object.keys(agents) };
  const summary = `Imported ${count(added.providers.length, "provider")} and ${count(added.agents.length, "agent")}.`;
  if (json) printJson({ ...added, default_provider, notices });
  else print(summary, ...notices.map(oneLine));
  return EXIT.done;
}
