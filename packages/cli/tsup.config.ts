import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "rolldown";
import { defineConfig } from "tsup";
import { buildPage } from "../dashboard/tsup.page.ts";
import { copySuite } from "../eval/tsup.suite.ts";

/** An import of what is not in the build goes through the function that src/start/chunks.ts hands to each chunk. */
const leaveImportsToNode = {
  name: "leave-imports-to-node",
  transform: {
    filter: { id: /\/src\/.*\.ts$/, code: /\bimport\([^"\s]/ },
    handler: (code) => code.replaceAll(/\bimport\((?=[^"\s])/g, "importModule("),
  },
};

/** An index that is imported on use is loaded whole. That is a copy, so that those who name a part still get the part. */
const copyDeferredIndexes = {
  name: "copy-deferred-indexes",
  async resolveDynamicImport(name, importer) {
    const found = await this.resolve(name, importer);
    return /(?<!commands)\/index\.ts$/.test(found?.id) ? found.id.replace(/index\.ts$/, "index.whole.ts") : null;
  },
  load: {
    filter: { id: /\/index\.whole\.ts$/ },
    handler: (id) => readFileSync(id.replace(/whole\.ts$/, "ts"), "utf8"),
  },
};

/**
 * On Node, the MCP server package brings a copy of Ajv of its own, for forms that aw never asks a client to fill in.
 * What it brings to a browser is a fifth of the size, and differs otherwise only in having no default streams.
 */
const leaveOutSecondAjv = {
  name: "leave-out-second-ajv",
  resolveId: {
    filter: { id: /^@modelcontextprotocol\/server\/_shims$/ },
    async handler(name, importer) {
      return (await this.resolve(name, importer)).id.replace("shimsNode", "shimsBrowser");
    },
  },
};

/**
 * Splits the program so that a command loads only the modules that it uses. esbuild would give it all of each package
 * whose index it names.
 */
async function buildChunks() {
  const { output } = await build({
    input: "src/main.ts",
    platform: "node",
    tsconfig: "../../tsconfig.json",
    external: [/^(fs-native-extensions|better-sqlite3)$/],
    transform: { target: "node20" },
    plugins: [leaveImportsToNode, copyDeferredIndexes, leaveOutSecondAjv],
    write: false,
    output: {
      format: "cjs",
      strict: true,
      dynamicImportInCjs: false,
      // One other character would have V8 keep its whole chunk at twice the size.
      charset: "ascii",
      minify: { compress: true, mangle: false },
    },
  });
  return writeAsOne(output);
}

/** Returns the `Build` that src/start/chunks.ts reads them by. */
function writeAsOne(output) {
  const chunks = {};
  let [whole, end] = ["", 0];
  for (const { fileName, code } of output) {
    const source = `(function (exports, require, module, __filename, __dirname, importModule) {${code}\n})`;
    const length = Buffer.byteLength(source);
    whole += source;
    chunks[`./${fileName}`] = [end, length];
    end += length;
  }
  const file = `chunks-${createHash("sha256").update(whole).digest("hex").slice(0, 16)}.txt`;
  writeFileSync(`dist/${file}`, whole);
  return { file, main: `./${output[0].fileName}`, chunks };
}

export default defineConfig(async () => {
  rmSync("dist", { recursive: true, force: true });
  mkdirSync("dist");
  const [built] = await Promise.all([buildChunks(), buildPage(), copySuite()]);
  return {
    entry: ["src/start/aw.ts"],
    format: "cjs",
    target: "node20",
    removeNodeProtocol: false,
    minify: true,
    noExternal: [/./],
    define: { BUILD: JSON.stringify(built) },
    esbuildOptions(options) {
      options.supported = { "dynamic-import": true };
    },
  };
});
