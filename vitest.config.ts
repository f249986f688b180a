import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const packages = fileURLToPath(new URL("packages", import.meta.url));

export default defineConfig({
  oxc: { target: "node20" },
  resolve: {
    alias: [
      { find: /^@aw\/([\w-]+)$/, replacement: `${packages}/$1/src/index.ts` },
      { find: /^@aw\/([\w-]+)\/([\w-]+)$/, replacement: `${packages}/$1/src/$2/index.ts` },
    ],
  },
  test: {
    include: ["packages/*/test/**/*.test.ts", "test/**/*.test.ts"],
    reporters: process.env.AW_TEST_REPORT ? ["dot", ["json", { outputFile: process.env.AW_TEST_REPORT }]] : ["dot"],
    testTimeout: process.env.AW_TEST_LONG ? 1_800_000 : 120_000,
    hookTimeout: 120_000,
    // The tests mostly wait on child processes.
    maxWorkers: 3,
    // Loading the sources anew for each file takes five times as long, and no test mocks a module or changes a global.
    isolate: false,
  },
});
