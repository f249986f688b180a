import { scratch, writeFiles } from "@aw/testkit";
import { expect, test } from "vitest";
import { cacheVariables } from "../src/sandbox/caches.ts";

test.each([
  [["package-lock.json"], "PNPM_HOME"],
  [["package-lock.json", "pnpm-lock.yaml"], "npm_config_store_dir"],
  [["package.json"], "npm_config_store_dir"],
])("pnpm always has a store, and a project of npm gets no variable that npm warns of: %j", (files, variable) => {
  const dir = scratch();
  writeFiles(dir, Object.fromEntries(files.map((file) => [file, ""])));
  const { PNPM_HOME, npm_config_store_dir } = cacheVariables("/caches", dir);
  expect({ PNPM_HOME, npm_config_store_dir }).toEqual({ [variable]: "/caches/pnpm" });
});
