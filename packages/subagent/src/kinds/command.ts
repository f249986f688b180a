import { speaksOpenAi } from "../providers/provider.ts";
import { Refusal } from "../results/result.ts";
import type { Adapter } from "./adapter.ts";

/** Any program: the prompt goes to its stdin and its stdout is the answer. */
export const command: Adapter = {
  async launch({ provider, model, readOnly, sandbox }) {
    if (readOnly && !sandbox) {
      throw new Refusal("SANDBOX_UNAVAILABLE", "Only a sandbox can keep a command agent read-only, and there is none.");
    }
    const vendor = provider && speaksOpenAi(provider) ? "OPENAI" : "ANTHROPIC";
    return {
      args: [],
      env: model ? { AW_MODEL: model } : undefined,
      connect: ({ url, token }) => ({ [`${vendor}_BASE_URL`]: url, [`${vendor}_API_KEY`]: token }),
    };
  },
};
