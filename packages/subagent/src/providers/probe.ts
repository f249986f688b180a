import { maskKeyShapes } from "../process/mask.ts";
import { classifyFault } from "../results/classify.ts";
import { failure, failureFrom, type SubagentFailure } from "../results/result.ts";
import { readKeys } from "./keys.ts";
import { type Provider, speaksOpenAi } from "./provider.ts";

const TIMEOUT_MS = 3000;
const DETAIL_LENGTH = 512;
/** The service answered, and simply has no list of models. */
const NO_LIST = [404, 405];

/** `models` is `null` if the provider has no list of them, in which case its key is unproven. */
export type ProbeResult = { ok: true; models: string[] | null } | SubagentFailure;

/** Asks a provider for its models, which tests the address and the key and spends nothing. It never rejects. */
export const probeProvider = (provider: Provider, env: NodeJS.ProcessEnv): Promise<ProbeResult> =>
  readKeys(provider, env)
    .then((keys) => probeWith(provider, keys, env))
    .catch(failureFrom);

export async function probeWith(provider: Provider, keys: string[], env: NodeJS.ProcessEnv): Promise<ProbeResult> {
  const { Upstream } = await import("../gateway/upstream.ts");
  const upstream = new Upstream(provider, keys, env, !speaksOpenAi(provider));
  const url = provider.models_endpoint ?? `${upstream.url.replace(/\/v1$/, "")}/v1/models`;
  try {
    const headers = { "anthropic-version": "2023-06-01" };
    const response = await upstream.call(url, { headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
    const { data } = Object(await response.json().catch(() => ({})));
    return { ok: true, models: Array.isArray(data) ? data.map(({ id }) => String(id)) : null };
  } catch (error) {
    const fault = upstream.faultFrom(error);
    if (NO_LIST.includes(fault.status ?? 0)) return { ok: true, models: null };
    return failure({ ...classifyFault(fault), detail: maskKeyShapes(fault.text).slice(0, DETAIL_LENGTH) });
  } finally {
    await upstream.close();
  }
}
