import * as z from "zod";
import type { ModelUsage } from "../results/usage.ts";

export const isLoopback = (url: string) => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);

const name = z.string().min(1);
const url = z.url({ protocol: /^https?$/, abort: true });
const dollars = z.number().nonnegative();
const pricesSchema = z.strictObject({
  input: dollars,
  output: dollars,
  cache_read: dollars.optional(),
  cache_write: dollars.optional(),
});

export const effortSchema = z.enum(["low", "medium", "high", "xhigh", "max"]);

/** A `[providers.NAME]` table: a model service and where its key is kept. */
export const providerSchema = z
  .strictObject({
    base_url: url,
    protocol: z.enum(["", "anthropic", "openai-chat", "openai-responses"]).optional(),
    /** For the OpenAI protocols, in place of `base_url`. */
    upstream_url: url.optional(),
    models_endpoint: url.optional(),
    default_model: name,
    strong_model: name.optional(),
    fast_model: name.optional(),
    effort: effortSchema.optional(),
    secret_backend: z.enum(["file", "env", "command", "pass", "1password", "vault", "keyring", "none"]),
    /** One key, or several to rotate among. */
    secret_ref: z.union([name, z.array(name).min(1)]).optional(),
    key_rotation: z.enum(["off", "round_robin", "random"]).optional(),
    /** Dollars per million tokens. */
    prices: pricesSchema.optional(),
    /** For models whose prices differ from `prices`. */
    model_prices: z.record(z.string(), pricesSchema).optional(),
    /** For a scheduler: how many runs may use this provider at once. */
    concurrency: z.int().positive().optional(),
    enabled: z.boolean().optional(),
    added_at: z.union([z.string(), z.date()]).optional(),
  })
  .superRefine((provider, context) => {
    const refuse = (key: string, message: string) => context.addIssue({ code: "custom", path: [key], message });
    if ((provider.secret_backend === "none") !== (provider.secret_ref === undefined)) {
      refuse("secret_ref", 'every secret_backend but "none" needs a secret_ref, and "none" takes none');
    }
    if (provider.upstream_url && !speaksOpenAi(provider)) {
      refuse("upstream_url", 'needs protocol = "openai-chat" or "openai-responses"');
    }
    if (provider.upstream_url?.startsWith("http:") && !isLoopback(provider.upstream_url)) {
      refuse("upstream_url", "must use https unless it is on loopback");
    }
  });

export type Provider = z.infer<typeof providerSchema>;

export const speaksOpenAi = ({ protocol }: { protocol?: string }) => protocol?.startsWith("openai") ?? false;

export const apiUrl = (provider: Provider) => (provider.upstream_url ?? provider.base_url).replace(/\/+$/, "");

/** The provider's name for `model`, which may be a tier: `fast`, `default` or `strong`. */
export function providerModel(provider: Provider, model = "default"): string {
  if (model === "fast") return provider.fast_model ?? provider.default_model;
  if (model === "strong") return provider.strong_model ?? provider.default_model;
  return model === "default" ? provider.default_model : model;
}

export const pricesOf = (provider: Provider, model: string) => provider.model_prices?.[model] ?? provider.prices;

/** In dollars, or `null` if a model that was used has no price. Cached tokens with no price of their own cost as input. */
export function costAt(provider: Provider, models: ModelUsage): number | null {
  let total = 0;
  for (const [model, usage] of Object.entries(models)) {
    const prices = pricesOf(provider, model);
    if (!prices) return null;
    total +=
      usage.input_tokens * prices.input +
      usage.output_tokens * prices.output +
      usage.cache_read_tokens * (prices.cache_read ?? prices.input) +
      usage.cache_write_tokens * (prices.cache_write ?? prices.input);
  }
  return total / 1e6;
}
