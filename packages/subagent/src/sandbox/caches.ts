import { existsSync } from "node:fs";
import { join } from "node:path";

const CACHES = {
  XDG_CACHE_HOME: "xdg",
  npm_config_cache: "npm",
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
export function cacheVariables(folder: string, cwd: string): Record<string, string> {
  // pnpm before 11 reads only npm's variables, and npm warns of this one at every call. Where npm is the project's
  // own, a stray pnpm still finds a store under PNPM_HOME.
  const isNpms = existsSync(join(cwd, "package-lock.json")) && !existsSync(join(cwd, "pnpm-lock.yaml"));
  const caches = Object.entries({ ...CACHES, [isNpms ? "PNPM_HOME" : "npm_config_store_dir"]: "pnpm" });
  return Object.fromEntries(caches.map(([name, path]) => [name, join(folder, path)]));
}
