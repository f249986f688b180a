import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

const IN_HOME = [
  ".ssh .gnupg .password-store .netrc .git-credentials .vault-token .pgpass .my.cnf .pypirc",
  ".aws .azure .kube .oci .docker .terraform.d/credentials.tfrc.json .cargo/credentials.toml .cargo/credentials",
  ".gem/credentials .cache/huggingface/token .local/share/keyrings .claude.json .gemini",
  ".bash_history .zsh_history .mozilla Library/Keychains Library/Cookies",
].flatMap((paths) => paths.split(" "));
const IN_CONFIG = "gh glab-cli hub gcloud op doctl rclone sops git/credentials cc-fleet google-chrome chromium".split(
  " ",
);
// Not the whole folders: the CLIs themselves may be installed there.
// A snapshot of the shell holds its variables, and codex's .credentials.json the logins of MCP servers.
const IN_BOTH = [".credentials.json", "history.jsonl"];
const IN_CLAUDE = [
  ...IN_BOTH,
  ..."settings.json .claude.json projects backups file-history shell-snapshots session-env".split(" "),
];
const IN_CODEX = [...IN_BOTH, ..."auth.json config.toml .env sessions archived_sessions shell_snapshots".split(" ")];
/** Each names credentials that are used in place of one of the above. */
const MOVERS = [
  "GH_CONFIG_DIR GNUPGHOME PASSWORD_STORE_DIR DOCKER_CONFIG KUBECONFIG NETRC PGPASSFILE",
  "AWS_SHARED_CREDENTIALS_FILE AWS_WEB_IDENTITY_TOKEN_FILE AZURE_CONFIG_DIR CLOUDSDK_CONFIG GOOGLE_APPLICATION_CREDENTIALS",
].flatMap((names) => names.split(" "));
/** These also name package mirrors, so they stay visible unless they hold a token. */
const MIXED = [".npmrc", ".yarnrc.yml"];
const TOKEN = /_auth|_password|npmAuth/;

export const homeOf = (env: NodeJS.ProcessEnv) => env.HOME ?? homedir();
export const claudeHome = (env: NodeJS.ProcessEnv) => env.CLAUDE_CONFIG_DIR ?? join(homeOf(env), ".claude");
export const codexHome = (env: NodeJS.ProcessEnv) => env.CODEX_HOME ?? join(homeOf(env), ".codex");

/** Where the user that `env` describes keeps keys and logins. */
export function credentialPaths(env: NodeJS.ProcessEnv): string[] {
  const home = homeOf(env);
  // The usual place stays hidden when a variable names another: not every tool heeds it, and an old login may be there.
  const under = (usual: string, paths: string[], moved?: string) =>
    [join(home, usual), moved || []].flat().flatMap((folder) => paths.map((path) => `${folder}/${path}`));
  const holdsToken = (path: string) =>
    statSync(path, { throwIfNoEntry: false })?.isFile() && TOKEN.test(readFileSync(path, "utf8"));
  return [
    ...under("", IN_HOME),
    // KUBECONFIG is a list, and people switch any of these off with /dev/null.
    ...MOVERS.flatMap((name) => env[name]?.split(":") ?? []).filter((path) => path && !path.startsWith("/dev/")),
    ...under(".config", IN_CONFIG, env.XDG_CONFIG_HOME),
    ...under(".claude", IN_CLAUDE, env.CLAUDE_CONFIG_DIR),
    ...under(".codex", IN_CODEX, env.CODEX_HOME),
    ...under("", MIXED).filter(holdsToken),
  ];
}
