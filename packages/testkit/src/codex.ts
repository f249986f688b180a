import { dirname } from "node:path";
import { claudePath } from "./claude.ts";
import { writeFiles } from "./scratch.ts";

/** The real `codex` binary, from its makers' npm package. */
export const codexPath = `${dirname(claudePath)}/codex`;

/** Gives the user whose home is `home` a codex that talks only to `mock`. Returns the variable with the made-up key. */
export function configureCodex(mock, home) {
  writeFiles(home, {
    ".codex/config.toml": `model = "acme-large"
model_provider = "mock"
[model_providers.mock]
name = "mock"
base_url = "${mock.url}/v1"
env_key = "MOCK_KEY"
request_max_retries = 0
stream_max_retries = 0
`,
  });
  return { MOCK_KEY: "made-up-key-for-the-mock" };
}
