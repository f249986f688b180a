import { existsSync } from "node:fs";
import { join } from "node:path";
import { pickVariables } from "../../process/environment.ts";
import { Refusal } from "../../results/result.ts";
import { codexHome } from "../../sandbox/credentials.ts";
import type { Job, Login } from "../adapter.ts";
import { readUserFile, secretsIn } from "../user-files.ts";

const ACCOUNT =
  "CODEX_API_KEY CODEX_ACCESS_TOKEN OPENAI_API_KEY OPENAI_BASE_URL OPENAI_ORGANIZATION OPENAI_PROJECT".split(" ");
const IN_KEYRING =
  'codex keeps your login in the system keyring, where a run with its own folder cannot find it. Set cli_auth_credentials_store = "file" in its config.toml and log in again, or set CODEX_API_KEY.';

interface UserConfig {
  model: string;
  model_reasoning_effort: string;
  model_provider: string;
  model_providers: Record<string, { env_key?: string; env_http_headers?: Record<string, string> }>;
  openai_base_url: string;
  chatgpt_base_url: string;
  cli_auth_credentials_store: string;
}

/** The user's own account and choice of model, without the hooks, servers and trusted folders that sit beside them. */
export function codexLogin({ hostEnv, home }: Job, parseToml: (text: string) => unknown) {
  const folder = codexHome(hostEnv);
  const user = readUserFile<UserConfig>(join(folder, "config.toml"), parseToml);
  const { model, model_reasoning_effort, model_provider, openai_base_url = hostEnv.OPENAI_BASE_URL } = user;
  const own = user.model_providers?.[model_provider ?? ""];
  const model_providers = own && { [model_provider ?? ""]: own };
  const { env_key = "", env_http_headers = {}, ...stated } = own ?? {};

  const file = join(folder, "auth.json");
  const hasLogin = existsSync(file);
  const env = pickVariables(hostEnv, own ? [env_key, ...Object.values(env_http_headers)] : ACCOUNT);
  // `codex exec` reads a key only under its own name.
  if (!hasLogin && env.OPENAI_API_KEY) env.CODEX_API_KEY ??= env.OPENAI_API_KEY;
  // The keyring's entry is named after CODEX_HOME.
  const hasAccount = own || hasLogin || env.CODEX_API_KEY || env.CODEX_ACCESS_TOKEN;
  if (!hasAccount && ["keyring", "auto"].includes(user.cli_auth_credentials_store ?? "")) {
    throw new Refusal("KEY_INVALID", IN_KEYRING);
  }
  const login: Login = {
    env: { ...env, ...pickVariables(hostEnv, ["CODEX_CA_CERTIFICATE"]) },
    shared: hasLogin ? [{ file, at: join(home, "auth.json"), writable: true }] : [],
    readable: [],
    writable: [],
    secrets: secretsIn({ stated, key: env[env_key], auth: readUserFile(file) }),
  };
  const addresses = { openai_base_url, chatgpt_base_url: user.chatgpt_base_url };
  return { login, config: { model, model_reasoning_effort, model_provider, model_providers, ...addresses } };
}
