import { keyProblem, type ProbeResult, type Provider, probeProvider, selectProvider } from "@aw/subagent";
import { InputError } from "../input/error.ts";
import { suggest } from "../input/suggest.ts";
import type { Config } from "./config.ts";

/** A provider for people to read. `secret_ref` is left out, in case a key was put there. */
export interface ProviderListing extends Omit<Provider, "secret_ref"> {
  readonly name: string;
  readonly enabled: boolean;
  /** Whether a job that names no provider gets this one. */
  readonly default: boolean;
  /** Why its key cannot be read, as far as that shows offline. */
  readonly problem: string | null;
}

/** Every provider. It runs no command and uses no network. */
export function listProviders(config: Config, env: NodeJS.ProcessEnv): Promise<ProviderListing[]> {
  const chosen = selectProvider(config);
  return Promise.all(
    Object.entries(config.providers).map(async ([name, provider]) => {
      const { secret_ref: _, enabled = true, ...shown } = provider;
      const problem = (enabled && (await keyProblem(provider, env))) || null;
      return { name, ...shown, enabled, default: chosen.ok && chosen.name === name, problem };
    }),
  );
}

export function providerCalled({ providers }: Config, name: string): Provider {
  const provider = Object.hasOwn(providers, name) ? providers[name] : undefined;
  if (provider) return provider;
  const cure = suggest(name, Object.keys(providers), "providers");
  throw new InputError("NOT_FOUND", `There is no provider "${name}". ${cure}`);
}

/** `unlisted` names the configured models that the provider's list lacks. */
export type ProviderTest = ProbeResult & { readonly provider: string; readonly unlisted: string[] };

/** Asks a provider, or the default one, for its models. That tests its address and key, and spends nothing. */
export async function testProvider(
  config: Config,
  name: string | undefined,
  env: NodeJS.ProcessEnv,
): Promise<ProviderTest> {
  const chosen = name === undefined ? selectProvider(config) : ({ ok: true, name } as const);
  if (!chosen.ok) throw new InputError("INVALID_ARGUMENT", `${chosen.error_msg} ${chosen.suggestion}`);
  const provider = providerCalled(config, chosen.name);
  const probed = await probeProvider(provider, env);
  const wanted = new Set([provider.default_model, provider.strong_model ?? [], provider.fast_model ?? []].flat());
  const unlisted = [...wanted].filter((model) => probed.ok && probed.models && !probed.models.includes(model));
  return { ...probed, provider: chosen.name, unlisted };
}
