import { defineConfig } from "tsup";

/** How every library package is built. */
export const library = (entry: Record<string, string> = { index: "src/index.ts" }) =>
  defineConfig({ entry, format: "esm", target: "node20", dts: true, clean: true, removeNodeProtocol: false });
