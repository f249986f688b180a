import { join } from "node:path";
import { isCapped } from "../../agents/request.ts";
import { Refusal } from "../../results/result.ts";
import type { Endpoint, Job, Launch } from "../adapter.ts";
import { readInstructions } from "../instructions.ts";
import { codexLogin } from "./login.ts";
import { rollouts } from "./rollout.ts";

const TOKEN_VARIABLE = "AW_PROVIDER_TOKEN";
const TIERS = ["fast", "default", "strong"];
const FEATURES_OFF = [
  ...["plugins", "apps", "hooks"],
  // These would store the environment, retry a refused connection for ever, and start a server that updates itself.
  ...["shell_snapshot", "unbounded_connection_retries", "daemon_auto_start"],
];
/** codex gives up on a server or a call within minutes, progress or not. A lead waits for hours, and the run has its own deadline. */
const MCP_PATIENCE = { startup_timeout_sec: 120, tool_timeout_sec: 30 * 86_400 };

export async function launchCodex(job: Job): Promise<Launch> {
  const { provider, schema, resume } = job;
  if (provider?.protocol && provider.protocol !== "openai-responses") {
    throw new Refusal("SUBAGENT_BAD_ARGS", 'codex needs a provider with protocol = "openai-responses".');
  }
  if (job.maxTurns !== undefined) throw new Refusal("SUBAGENT_BAD_ARGS", "maxTurns: codex has no cap on turns.");
  if (!provider && job.persistIo === false && isCapped(job.maxTokens)) {
    const why = "on its own login, codex's tokens are counted from its stored conversation, and this run stores none.";
    throw new Refusal("SUBAGENT_BAD_ARGS", `maxTokens: ${why} Drop the cap, or use a provider.`);
  }
  const toml = await import("smol-toml");
  const user = provider ? undefined : codexLogin(job, toml.parse);
  const schemaFile = join(job.stateDir, "schema.json");

  const model = job.model && (provider || !TIERS.includes(job.model)) ? ["--model", job.model] : [];
  // A resumed codex would otherwise work in the folder where the conversation began, which may be another task's by now.
  const place = ["--sandbox", sandboxMode(job), "--cd", job.cwd];

  return {
    args: job.terminal
      ? [...(resume ? ["resume", resume] : []), ...place, ...model, "--"]
      : [
          // These must come before `resume`, which does not take them.
          ...["exec", ...place, ...(resume ? ["resume"] : [])],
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
    diary: provider || job.terminal ? undefined : rollouts(job.home),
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
    { ...server, ...MCP_PATIENCE, default_tools_approval_mode: "approve" },
  ]);
  return {
    approval_policy: "never",
    check_for_update_on_startup: false,
    developer_instructions: readInstructions(cwd) || undefined,
    analytics: { enabled: false },
    features: Object.fromEntries(FEATURES_OFF.map((feature) => [feature, false])),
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
