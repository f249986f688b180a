import { scratch, writeFiles } from "@aw/testkit";
import { expect, test } from "vitest";
import { cacheVariables } from "../src/sandbox/caches.ts";

test.each([
  [["package.json"], undefined],
  [["package.json", "pnpm-lock.yaml"], "/caches/pnpm"],
  [["web/package.json"], "/caches/pnpm"],
])("the store-dir that npm warns of is set only where pnpm may need it: %j", (files, store) => {
  const dir = scratch();
  writeFiles(dir, Object.fromEntries(files.map((file) => [file, ""])));
  expect(cacheVariables("/caches", dir).npm_config_store_dir).toBe(store);
});
