import { existsSync } from "node:fs";
import { join } from "node:path";
import { pickVariables } from "../../process/environment.ts";
import { claudeHome, homeOf } from "../../sandbox/credentials.ts";
import type { Job, Login } from "../adapter.ts";
import { readUserFile, secretsIn } from "../user-files.ts";

const OWN_ACCOUNT =
  /^(ANTHROPIC_\w+|CLAUDE_CODE_(OAUTH_TOKEN|CLIENT_\w+|USE_(BEDROCK|MANTLE|ANTHROPIC_AWS|VERTEX|FOUNDRY)|SKIP_\w+_AUTH))$/;
const TUNING =
  /^(API_TIMEOUT_MS|MAX_THINKING_TOKENS|DISABLE_(TELEMETRY|ERROR_REPORTING|PROMPT_CACHING)|CLAUDE_CODE_(MAX_RETRIES|MAX_OUTPUT_TOKENS|DISABLE_(NONESSENTIAL_TRAFFIC|EXPERIMENTAL_BETAS)))$/;

/** A cloud's credentials are passed only when claude is told to use that cloud. */
const CLOUDS = [
  ...["BEDROCK", "MANTLE", "ANTHROPIC_AWS"].map((way) => ({
    on: `CLAUDE_CODE_USE_${way}`,
    variables: /^AWS_/,
    folder: ".aws",
  })),
  { on: "CLAUDE_CODE_USE_VERTEX", variables: /^(CLOUD_ML_REGION$|VERTEX_|GOOGLE_|GCLOUD_)/, folder: ".config/gcloud" },
  { on: "CLAUDE_CODE_USE_FOUNDRY", variables: /^AZURE_/, folder: ".azure" },
];

const MOVED_LOGINS = [
  "AWS_SHARED_CREDENTIALS_FILE",
  "AWS_WEB_IDENTITY_TOKEN_FILE",
  "AZURE_CONFIG_DIR",
  "GOOGLE_APPLICATION_CREDENTIALS",
];

interface UserSettings {
  env: Record<string, string>;
  apiKeyHelper: string;
  model: string;
}

/** What claude needs in order to use the user's own account from a private configuration folder. */
export function claudeLogin({ hostEnv, home, sandbox }: Job): Login & { settings: Partial<UserSettings> } {
  const folder = claudeHome(hostEnv);
  const { env: fromSettings, apiKeyHelper, model } = readUserFile<UserSettings>(join(folder, "settings.json"));
  const profile = join(hostEnv.CLAUDE_CONFIG_DIR ?? homeOf(hostEnv), ".claude.json");
  const { primaryApiKey } = readUserFile<{ primaryApiKey: string }>(profile);
  const all: NodeJS.ProcessEnv = { ANTHROPIC_API_KEY: primaryApiKey, ...hostEnv, ...fromSettings };
  const clouds = CLOUDS.filter(({ on }) => all[on]);
  const patterns = [OWN_ACCOUNT, TUNING, ...clouds.map(({ variables }) => variables)];
  const env = pickVariables(
    all,
    Object.keys(all).filter((name) => patterns.some((pattern) => pattern.test(name))),
  );

  // Settings go into the argv, and a helper as simple as `echo KEY` holds the key itself.
  if (apiKeyHelper) env.AW_HELPER_SECRET = apiKeyHelper;

  const file = join(folder, ".credentials.json");
  const login = {
    settings: { apiKeyHelper: apiKeyHelper && 'eval "$AW_HELPER_SECRET"', model },
    secrets: secretsIn(readUserFile(file)),
    readable: [
      ...clouds.map(({ folder }) => join(homeOf(hostEnv), folder)),
      ...MOVED_LOGINS.flatMap((name) => env[name] ?? []),
    ],
  };
  // Mounted in place, the one file can be refreshed while the user's hooks and settings stay out of reach.
  if (sandbox?.level === "bubblewrap") {
    const shared = existsSync(file) ? [{ file, at: join(home, ".credentials.json"), writable: true }] : [];
    return { ...login, env, shared, writable: [] };
  }
  // The empty value selects the default store, which on macOS is a keychain item.
  const store = { CLAUDE_SECURESTORAGE_CONFIG_DIR: hostEnv.CLAUDE_CONFIG_DIR ?? "" };
  const writable = [file, join(homeOf(hostEnv), "Library/Keychains")];
  return { ...login, env: { ...env, ...store }, shared: [], writable };
}
