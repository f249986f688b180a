import { join } from "node:path";

const CACHES = {
  XDG_CACHE_HOME: "xdg",
  npm_config_cache: "npm",
  npm_config_store_dir: "pnpm",
  pnpm_config_store_dir: "pnpm",
  YARN_CACHE_FOLDER: "yarn",
  YARN_GLOBAL_FOLDER: "yarn-global",
  COREPACK_HOME: "corepack",
  BUN_INSTALL_CACHE_DIR: "bun",
  DENO_DIR: "deno",
  PIP_CACHE_DIR: "pip",
  UV_CACHE_DIR: "uv",
  POETRY_CACHE_DIR: "poetry",
  CARGO_HOME: "cargo",
  GOCACHE: "go-build",
  GOMODCACHE: "go-mod",
  GRADLE_USER_HOME: "gradle",
  NUGET_PACKAGES: "nuget",
  COMPOSER_CACHE_DIR: "composer",
};

/** Points package managers at `folder`, since their usual caches in the home folder are read-only. */
export const cacheVariables = (folder: string): Record<string, string> =>
  Object.fromEntries(Object.entries(CACHES).map(([name, path]) => [name, join(folder, path)]));
