import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { defineConfig } from "tsup";

// The SDKs use all of zod, and aw a fifth of it. Sharing one copy would make every command load the whole.
const zodApartForSdks = {
  name: "zod-apart-for-sdks",
  setup(build) {
    const namespace = "sdk-zod";
    build.onResolve({ filter: /^(zod|\.)/ }, async ({ path, importer, resolveDir, kind, ...from }) => {
      const isSdk =
        /^zod($|\/)/.test(path) && /node_modules\/(@ai-sdk|@modelcontextprotocol|zod-to-json-schema)/.test(importer);
      if (!isSdk && from.namespace !== namespace) return undefined;
      return { path: (await build.resolve(path, { resolveDir, kind })).path, namespace };
    });
    build.onLoad({ filter: /./, namespace }, ({ path }) => ({
      contents: readFileSync(path),
      resolveDir: dirname(path),
    }));
  },
};

// One bundle, made from the libraries' sources and split by command, starts far sooner than its modules would.
export default defineConfig({
  entry: { aw: "src/main.ts" },
  format: "esm",
  target: "node20",
  splitting: true,
  clean: true,
  removeNodeProtocol: false,
  minifySyntax: true,
  minifyWhitespace: true,
  noExternal: [/^(?!(fs-native-extensions|better-sqlite3)$)/],
  esbuildPlugins: [zodApartForSdks],
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
});
