/** Token counts. `input_tokens` does not include the cached ones. */
export interface Usage {
  input_tokens: number;
  output_tokens: number;
  cache_read_tokens: number;
  cache_write_tokens: number;
}

const count = (value: unknown) => (typeof value === "number" && value > 0 ? value : 0);

/** From counts that an outside program reported, any of which may be absent. */
export const usageOf = (input?: unknown, output?: unknown, cacheRead?: unknown, cacheWrite?: unknown): Usage => ({
  input_tokens: count(input),
  output_tokens: count(output),
  cache_read_tokens: count(cacheRead),
  cache_write_tokens: count(cacheWrite),
});

/** From the `usage` of Anthropic's API. */
export const messagesUsage = (usage: Record<string, unknown>) =>
  usageOf(usage.input_tokens, usage.output_tokens, usage.cache_read_input_tokens, usage.cache_creation_input_tokens);

/** OpenAI counts cached tokens as part of the input. */
export const usageOfInclusive = (input?: unknown, output?: unknown, cacheRead?: unknown, cacheWrite?: unknown) =>
  usageOf(count(input) - count(cacheRead) - count(cacheWrite), output, cacheRead, cacheWrite);

export const addUsage = (a: Usage, b: Usage): Usage => ({
  input_tokens: a.input_tokens + b.input_tokens,
  output_tokens: a.output_tokens + b.output_tokens,
  cache_read_tokens: a.cache_read_tokens + b.cache_read_tokens,
  cache_write_tokens: a.cache_write_tokens + b.cache_write_tokens,
});

export const sumUsage = (parts: Usage[]) => parts.reduce(addUsage, usageOf());

/** By how much each count of `now` exceeds that of `before`. */
export const usageAbove = (now: Usage, before: Usage) =>
  usageOf(
    now.input_tokens - before.input_tokens,
    now.output_tokens - before.output_tokens,
    now.cache_read_tokens - before.cache_read_tokens,
    now.cache_write_tokens - before.cache_write_tokens,
  );

/** What `maxTokens` counts: input, output and cache writes. Reading the cache repeats the same tokens at every turn. */
export const countTokens = (usage: Usage) => usage.input_tokens + usage.output_tokens + usage.cache_write_tokens;

/** Usage by the name of the model. */
export type ModelUsage = Record<string, Usage>;

export function addModelUsage(total: ModelUsage, more: ModelUsage): ModelUsage {
  const sums = Object.entries(more).map(([model, usage]) => [model, addUsage(total[model] ?? usageOf(), usage)]);
  return { ...total, ...Object.fromEntries(sums) };
}
