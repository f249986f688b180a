import { EnvHttpProxyAgent, fetch, type RequestInit, type Response } from "undici";
import { maskSecrets } from "../process/mask.ts";
import { apiUrl, isLoopback, type Provider } from "../providers/provider.ts";
import { type Fault, isPermanent } from "../results/classify.ts";

/** A provider's answer that was not a success. */
export class UpstreamError extends Error {
  readonly fault: Fault;

  constructor(fault: Fault) {
    super(fault.text);
    this.fault = fault;
  }
}

type Call = Omit<RequestInit, "headers"> & { headers?: Record<string, string> };

/** The only place where a provider's key is used. */
export class Upstream {
  readonly url: string;
  readonly #keys: string[];
  readonly #anthropic: boolean;
  readonly #dispatcher: EnvHttpProxyAgent;
  #current = 0;

  constructor(provider: Provider, keys: string[], env: NodeJS.ProcessEnv, anthropic: boolean) {
    this.url = apiUrl(provider);
    this.#keys = keys;
    this.#anthropic = anthropic;
    this.#dispatcher = new EnvHttpProxyAgent({
      httpProxy: env.http_proxy ?? env.HTTP_PROXY ?? "",
      httpsProxy: env.https_proxy ?? env.HTTPS_PROXY ?? "",
      noProxy: isLoopback(this.url) ? "*" : (env.no_proxy ?? env.NO_PROXY ?? ""),
      // A slow model is for the agent and the run's deadline to judge.
      headersTimeout: 0,
      bodyTimeout: 0,
    });
  }

  /** Makes a call, with the next key whenever one is refused or limited. Throws `UpstreamError` unless it succeeds. */
  async call(url: string, call: Call): Promise<Response> {
    for (let tried = 1; ; tried++) {
      const used = this.#current;
      // A redirect is not followed: it would take the key elsewhere.
      const init = { ...call, headers: { ...call.headers, ...this.#credentials() }, redirect: "manual" as const };
      const response = await fetch(url, { ...init, dispatcher: this.#dispatcher });
      if (response.ok) return response;
      const fault = await this.#faultOf(response);
      if (tried >= this.#keys.length || !(isPermanent(fault) || fault.status === 429)) throw new UpstreamError(fault);
      this.#current = (used + 1) % this.#keys.length;
    }
  }

  /** Whatever went wrong in a call, as a fault with no key in it. */
  faultFrom(error: unknown): Fault {
    const { message, cause } = error as Error;
    const text = cause instanceof Error ? `${message}: ${cause.message}` : message;
    const fault: Fault = error instanceof UpstreamError ? error.fault : { code: "PROVIDER_UNREACHABLE", text };
    return { ...fault, text: maskSecrets(fault.text, this.#keys) };
  }

  close = () => this.#dispatcher.destroy();

  #credentials(): Record<string, string> {
    const key = this.#keys[this.#current];
    if (!key) return {};
    // Anthropic-compatible services disagree on the header, and claude itself sends both.
    return { authorization: `Bearer ${key}`, ...(this.#anthropic && { "x-api-key": key }) };
  }

  async #faultOf(response: Response): Promise<Fault> {
    const { status, headers } = response;
    const code = headers.has("cf-mitigated") ? "CODEX_CLOUDFLARE_BLOCKED" : undefined;
    return { status, code, text: await response.text(), resetsAt: resetOf(headers.get("retry-after")) };
  }
}

/** `Retry-After` is either seconds or a date. */
function resetOf(header: string | null): number | undefined {
  if (!header) return undefined;
  return (Number.isNaN(Number(header)) ? Date.parse(header) : Date.now() + Number(header) * 1000) || undefined;
}
