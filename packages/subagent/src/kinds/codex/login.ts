import { existsSync } from "node:fs";
import { join } from "node:path";
import { pickVariables } from "../../process/environment.ts";
import { codexHome } from "../../sandbox/credentials.ts";
import type { Job, Login } from "../adapter.ts";
import { readUserFile, secretsIn } from "../user-files.ts";

const VARIABLES = ["CODEX_API_KEY", "OPENAI_API_KEY", "OPENAI_BASE_URL", "OPENAI_ORGANIZATION", "OPENAI_PROJECT"];

interface UserConfig {
  model: string;
  model_reasoning_effort: string;
  model_provider: string;
  model_providers: Record<string, { env_key?: string }>;
  openai_base_url: string;
}

/** The user's own account and choice of model, without the hooks, servers and trusted folders that sit beside them. */
export function codexLogin({ hostEnv, home }: Job, parseToml: (text: string) => unknown) {
  const folder = codexHome(hostEnv);
  const user = readUserFile<UserConfig>(join(folder, "config.toml"), parseToml);
  const { model, model_reasoning_effort, model_provider, openai_base_url = hostEnv.OPENAI_BASE_URL } = user;
  const own = user.model_providers?.[model_provider ?? ""];
  const model_providers = own && { [model_provider ?? ""]: own };

  const file = join(folder, "auth.json");
  const hasLogin = existsSync(file);
  const env = pickVariables(hostEnv, own ? [own.env_key ?? ""] : VARIABLES);
  // `codex exec` reads a key only under its own name.
  if (!hasLogin && env.OPENAI_API_KEY) env.CODEX_API_KEY ??= env.OPENAI_API_KEY;
  const login: Login = {
    env,
    shared: hasLogin ? [{ file, at: join(home, "auth.json"), writable: true }] : [],
    readable: [],
    writable: [],
    secrets: secretsIn({ own, auth: readUserFile(file) }),
  };
  return { login, config: { model, model_reasoning_effort, model_provider, model_providers, openai_base_url } };
}
