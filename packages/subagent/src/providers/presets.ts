import type { Provider } from "./provider.ts";

/** `models` is the path of the host's list of models, where that is not under `base_url`. */
const hosted = (base_url: string, variable: string, models?: string): ProviderPreset => ({
  base_url,
  secret_backend: "env",
  secret_ref: variable,
  ...(models && { models_endpoint: new URL(models, base_url).href }),
});

/** The start of a provider's table. Model names and prices change too often to be built in. */
export type ProviderPreset = Omit<Provider, "default_model">;

/** Well-known services. Add a `default_model`, which `probeProvider` can list, to make one a provider. */
export const PROVIDER_PRESETS = {
  anthropic: hosted("https://api.anthropic.com", "ANTHROPIC_API_KEY"),
  deepseek: hosted("https://api.deepseek.com/anthropic", "DEEPSEEK_API_KEY", "/v1/models"),
  kimi: hosted("https://api.moonshot.ai/anthropic", "MOONSHOT_API_KEY", "/v1/models"),
  zai: hosted("https://api.z.ai/api/anthropic", "ZAI_API_KEY", "/api/paas/v4/models"),
  glm: hosted("https://open.bigmodel.cn/api/anthropic", "GLM_API_KEY", "/api/paas/v4/models"),
  minimax: hosted("https://api.minimax.io/anthropic", "MINIMAX_API_KEY", "/v1/models"),
  qwen: hosted("https://dashscope.aliyuncs.com/apps/anthropic", "DASHSCOPE_API_KEY", "/compatible-mode/v1/models"),
  openrouter: hosted("https://openrouter.ai/api", "OPENROUTER_API_KEY"),
  openai: { ...hosted("https://api.openai.com/v1", "OPENAI_API_KEY"), protocol: "openai-responses" },
  ollama: { base_url: "http://127.0.0.1:11434", secret_backend: "none" },
  "llama-cpp": { base_url: "http://127.0.0.1:8080", secret_backend: "none" },
} satisfies Record<string, ProviderPreset>;
