import { delimiter } from "node:path";
import { fileURLToPath } from "node:url";
import { cleanEnvironment } from "./repo.ts";

const bin = fileURLToPath(new URL("../node_modules/.bin", import.meta.url));

/** The real `claude` binary, from its makers' npm package. */
export const claudePath = `${bin}/claude`;

/** A clean environment in which the real `claude` is on PATH and talks only to `mock`, with a made-up key. */
export function claudeEnvironment(mock, home) {
  const env = cleanEnvironment(home);
  return {
    ...env,
    PATH: `${bin}${delimiter}${env.PATH}`,
    ANTHROPIC_BASE_URL: mock.url,
    ANTHROPIC_API_KEY: "made-up-key-for-the-mock",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  };
}
