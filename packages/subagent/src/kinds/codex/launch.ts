import { join } from "node:path";
import { Refusal } from "../../results/result.ts";
import type { Endpoint, Job, Launch } from "../adapter.ts";
import { readInstructions } from "../instructions.ts";
import { codexLogin } from "./login.ts";

const TOKEN_VARIABLE = "AW_PROVIDER_TOKEN";
const TIERS = ["fast", "default", "strong"];

export async function launchCodex(job: Job): Promise<Launch> {
  const { provider, schema, resume } = job;
  if (provider?.protocol && provider.protocol !== "openai-responses") {
    throw new Refusal("SUBAGENT_BAD_ARGS", 'codex needs a provider with protocol = "openai-responses".');
  }
  if (job.maxTurns !== undefined) throw new Refusal("SUBAGENT_BAD_ARGS", "maxTurns: codex has no cap on turns.");
  const toml = await import("smol-toml");
  const user = provider ? undefined : codexLogin(job, toml.parse);
  const schemaFile = join(job.stateDir, "schema.json");

  const model = job.model && (provider || !TIERS.includes(job.model)) ? ["--model", job.model] : [];

  return {
    args: job.terminal
      ? [...(resume ? ["resume", resume] : []), "--sandbox", sandboxMode(job), ...model, "--"]
      : [
          // Options for the sandbox must come before `resume`, which otherwise falls back to read-only.
          ...["exec", "--sandbox", sandboxMode(job), ...(resume ? ["resume"] : [])],
          ...["--json", "--skip-git-repo-check", "--ignore-rules"],
          ...model,
          ...(schema ? ["--output-schema", schemaFile] : []),
          ...(job.persistIo === false ? ["--ephemeral"] : []),
          ...(resume ? [resume, "-"] : ["-"]),
        ],
    env: { CODEX_HOME: job.home },
    connect: ({ token }) => ({ [TOKEN_VARIABLE]: token }),
    files: (endpoint) => ({
      [join(job.home, "config.toml")]: toml.stringify({ ...user?.config, ...configFor(job, endpoint) }),
      ...(schema && { [schemaFile]: JSON.stringify(schema) }),
    }),
    login: user?.login,
  };
}

/** Sandboxes do not nest, so inside ours codex's own is off. */
function sandboxMode({ sandbox, readOnly }: Job) {
  if (sandbox) return "danger-full-access";
  return readOnly ? "read-only" : "workspace-write";
}

function configFor({ agent, provider, cwd, mcpServers }: Job, endpoint?: Endpoint) {
  const effort = agent.effort ?? provider?.effort;
  const approved = Object.entries(mcpServers).map(([name, server]) => [
    name,
    { ...server, default_tools_approval_mode: "approve" },
  ]);
  return {
    approval_policy: "never",
    check_for_update_on_startup: false,
    developer_instructions: readInstructions(cwd) || undefined,
    analytics: { enabled: false },
    // A shell snapshot would store the environment, and a refused connection would be retried for ever.
    features: { plugins: false, apps: false, hooks: false, shell_snapshot: false, unbounded_connection_retries: false },
    projects: { [cwd]: { trust_level: "untrusted" } },
    mcp_servers: Object.fromEntries(approved),
    ...(effort && { model_reasoning_effort: effort === "max" ? "xhigh" : effort }),
    ...(endpoint && {
      model_provider: "aw",
      model_providers: {
        aw: {
          name: "aw",
          base_url: endpoint.url,
          env_key: TOKEN_VARIABLE,
          request_max_retries: 0,
          stream_max_retries: 4,
        },
      },
    }),
  };
}
