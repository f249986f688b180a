import type { ErrorCode } from "../results/codes.ts";
import { failure, type SubagentFailure } from "../results/result.ts";
import type { Provider } from "./provider.ts";

/** The name that stands for the user's own login. It is never chosen unless it is asked for. */
export const OWN_LOGIN = "claude";

/** What a new provider may be called. */
export const PROVIDER_NAME = /^[a-zA-Z][\w-]{0,31}$/;

/** A configuration's providers. */
export interface Providers {
  providers: Record<string, Provider>;
  default_provider?: string;
}

/** `provider` is absent for the user's own login. */
export type Selection = { ok: true; name: string; provider?: Provider } | SubagentFailure;

/** Picks the named provider, else the default, else the only enabled one. An unusable default is never passed over. */
export function selectProvider({ providers, default_provider }: Providers, name?: string): Selection {
  const refuse = (error_code: ErrorCode, error_msg?: string) =>
    failure({ error_code, ...(error_msg && { error_msg }) });
  const look = (name: string, unknown: ErrorCode, disabled: ErrorCode): Selection => {
    const provider = Object.hasOwn(providers, name) ? providers[name] : undefined;
    if (!provider) return refuse(unknown, `The provider "${name}" is not configured.`);
    return provider.enabled === false
      ? refuse(disabled, `The provider "${name}" is disabled.`)
      : { ok: true, name, provider };
  };
  if (name === OWN_LOGIN) return { ok: true, name };
  if (name !== undefined) return look(name, "UNKNOWN_PROVIDER", "PROVIDER_DISABLED");
  if (default_provider === OWN_LOGIN) return refuse("DEFAULT_PROVIDER_RESERVED");
  if (default_provider) return look(default_provider, "DEFAULT_PROVIDER_UNKNOWN", "DEFAULT_PROVIDER_DISABLED");
  const [only, ...others] = Object.entries(providers).filter(([, { enabled }]) => enabled !== false);
  return only && others.length === 0 ? { ok: true, name: only[0], provider: only[1] } : refuse("NO_DEFAULT_PROVIDER");
}
