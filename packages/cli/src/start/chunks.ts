import { closeSync, fstatSync, openSync, readFileSync } from "node:fs";
import type { Bytecode } from "./bytecode.ts";

const loaded = new Map<string, { exports: unknown }>();

/** Code that was compiled from a cache cannot import, so the build has it call this. */
const importModule = (name: string) => import(name);

/** Does what `require` does for one of the build's chunks, which lie beside this file, but with their bytecode. */
export function loadChunk(name: string, bytecode: Bytecode): unknown {
  let module = loaded.get(name);
  if (!module) {
    module = { exports: {} };
    loaded.set(name, module);
    const file = `${__dirname}/${name}`;
    const requireFrom = (id: string) => (id.startsWith("./") ? loadChunk(id.slice(2), bytecode) : require(id));
    const fd = openSync(file, "r");
    const [text, { mtimeMs }] = [readFileSync(fd, "utf8"), fstatSync(fd)];
    closeSync(fd);
    const source = `(function (exports, require, module, __filename, __dirname, importModule) {${text}\n})`;
    // V8 tells one source from another by its length alone.
    const script = bytecode.compile(source, file, `${name} ${mtimeMs}`);
    script.runInThisContext()(module.exports, requireFrom, module, file, __dirname, importModule);
  }
  return module.exports;
}
