/** What an error code means. */
export interface ErrorInfo {
  message: string;
  suggestion: string;
  /** Whether the same request can succeed later with nothing changed. */
  retryable: boolean;
}

const final = (message: string, suggestion: string): ErrorInfo => ({ message, suggestion, retryable: false });
const passing = (message: string, suggestion: string): ErrorInfo => ({ message, suggestion, retryable: true });

/** Every way in which a run can fail. The messages never quote a provider. */
export const ERROR_CODES = {
  SUBAGENT_BAD_ARGS: final("The request is invalid.", "Correct the request or the agent's configuration."),
  UNKNOWN_PROVIDER: final("The provider is not configured.", "Add the provider, or correct its name."),
  PROVIDER_DISABLED: final("The provider is disabled.", "Set enabled = true, or choose another provider."),
  NO_DEFAULT_PROVIDER: final("No provider was chosen.", "Name a provider, or set default_provider."),
  DEFAULT_PROVIDER_DISABLED: final("The default provider is disabled.", "Enable it, or change default_provider."),
  DEFAULT_PROVIDER_UNKNOWN: final("The default provider is not configured.", "Add it, or change default_provider."),
  DEFAULT_PROVIDER_RESERVED: final(
    "Your own login cannot be the default provider.",
    'Name "claude" when you want it, and change default_provider.',
  ),
  FINGERPRINT_MISSING: final("The agent's program is unusable.", "Update or reinstall it."),
  FINGERPRINT_STALE: final("The agent's program was not found.", "Install it, or correct PATH or the agent's command."),
  SANDBOX_UNAVAILABLE: final(
    "The agent needs a sandbox and has none.",
    "Install bubblewrap, or change the agent's sandbox or profile.",
  ),
  CODEX_PROXY_UNAVAILABLE: passing("The loopback proxy could not start.", "Check that 127.0.0.1 accepts listeners."),
  SUBAGENT_TIMEOUT: passing("The agent ran out of time.", "Raise the timeout, or split the task."),
  SUBAGENT_STOPPED: final("The agent was stopped.", "Run it again to continue."),
  SUBAGENT_OUTPUT_TOO_LARGE: final("The agent printed too much.", "Have it write large output to files."),
  SUBAGENT_FAILED: passing("The agent failed.", "Read its log for the cause."),
  KEY_INVALID: final(
    "The key or login was missing or refused.",
    "Check the provider's key, or log in to the agent's CLI.",
  ),
  CODEX_CLOUDFLARE_BLOCKED: final(
    "The provider's edge network blocked the request.",
    "Use another network or provider.",
  ),
  INSUFFICIENT_BALANCE: final("The provider account has no balance left.", "Top it up, or choose another provider."),
  RATE_LIMITED: passing("The provider is limiting requests.", "Wait for the reset, or run fewer agents at once."),
  MODEL_NOT_FOUND: final("The provider does not offer this model.", "Correct the model's name."),
  PROVIDER_UNREACHABLE: passing("The provider could not be reached.", "Check its URL, the network and any proxy."),
  PROVIDER_API_ERROR: passing("The provider returned an error.", "Try again later, or choose another provider."),
} satisfies Record<string, ErrorInfo>;

export type ErrorCode = keyof typeof ERROR_CODES;
