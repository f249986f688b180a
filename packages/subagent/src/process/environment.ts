const PROXIES = ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"];

const ALLOWED = new Set(
  [
    "PATH HOME USER LOGNAME SHELL TMPDIR TZ LANG LANGUAGE NO_COLOR CI SOURCE_DATE_EPOCH",
    "XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME XDG_DATA_DIRS XDG_STATE_HOME",
    "SSL_CERT_FILE SSL_CERT_DIR NODE_EXTRA_CA_CERTS REQUESTS_CA_BUNDLE CURL_CA_BUNDLE NIX_SSL_CERT_FILE",
    "NVM_DIR FNM_DIR VOLTA_HOME PNPM_HOME COREPACK_HOME BUN_INSTALL DENO_DIR ASDF_DIR ASDF_DATA_DIR MISE_DATA_DIR",
    "PYENV_ROOT PYENV_VERSION VIRTUAL_ENV CONDA_PREFIX RBENV_ROOT GEM_HOME GEM_PATH",
    "CARGO_HOME RUSTUP_HOME RUSTUP_TOOLCHAIN GOPATH GOROOT GOFLAGS GOPRIVATE GOTOOLCHAIN",
    "JAVA_HOME MAVEN_HOME GRADLE_USER_HOME SDKMAN_DIR ANDROID_HOME DOTNET_ROOT DEVELOPER_DIR SDKROOT",
    "CC CXX CPATH LIBRARY_PATH LD_LIBRARY_PATH PKG_CONFIG_PATH HOMEBREW_PREFIX NIX_PATH LOCALE_ARCHIVE",
    ...PROXIES.flatMap((name) => [name, name.toLowerCase()]),
  ].flatMap((names) => names.split(" ")),
);

/**
 * The environment for a command: the variables of `parent` that find and configure toolchains, plus `extra`.
 * It is an allowlist, so keys, `GIT_*` and the `npm_*` of a calling script stay behind.
 */
export function childEnvironment(parent: NodeJS.ProcessEnv, extra?: Record<string, string>): Record<string, string> {
  const names = Object.keys(parent).filter((name) => ALLOWED.has(name) || name.startsWith("LC_"));
  return { ...pickVariables(parent, names), ...extra };
}

/** Those of `names` that are set in `env`. */
export function pickVariables(env: NodeJS.ProcessEnv, names: readonly string[]): Record<string, string> {
  const picked: Record<string, string> = {};
  for (const name of names) {
    const value = env[name];
    if (value !== undefined) picked[name] = value;
  }
  return picked;
}
