import { defineConfig } from "tsup";

// One bundle, made from the libraries' sources and split by command, starts in a third of the time of its modules.
export default defineConfig({
  entry: { aw: "src/main.ts" },
  format: "esm",
  target: "node20",
  splitting: true,
  clean: true,
  removeNodeProtocol: false,
  minifySyntax: true,
  minifyWhitespace: true,
  noExternal: [/^(?!fs-native-extensions$)/],
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
});
