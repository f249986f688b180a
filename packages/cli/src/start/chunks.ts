import { fstatSync, openSync, readSync } from "node:fs";
import { Bytecode } from "./bytecode.ts";

/** The file beside this one that holds every chunk, as a function, and where each lies in it. */
export interface Build {
  readonly file: string;
  readonly main: string;
  readonly chunks: Readonly<Record<string, readonly [start: number, length: number]>>;
}

/** Code that was compiled from a cache cannot import, so the build has it call this. */
const importModule = (name: string) => import(name);

/** Runs the build's first chunk, and does what `require` does for the others, but with their bytecode. */
export function runBuild(build: Build, command: string | undefined): void {
  // It stays open, so a live run can still load the rest of its own version after an upgrade has removed the file.
  const fd = openSync(`${__dirname}/${build.file}`, "r");
  const bytecode = new Bytecode(`${build.file} ${fstatSync(fd).mtimeMs}`, command);
  const text = Buffer.allocUnsafe(Math.max(...Object.values(build.chunks).map(([, length]) => length)));
  const loaded = new Map<string, { exports: unknown }>();

  function load(name: string): unknown {
    const place = build.chunks[name];
    if (!place) return require(name);
    let module = loaded.get(name);
    if (!module) {
      const [start, length] = place;
      if (readSync(fd, text, 0, length, start) < length)
        throw new Error(`${build.file} is cut short. Install aw again.`);
      module = { exports: {} };
      loaded.set(name, module);
      const file = `${__dirname}/${name.slice(2)}`;
      const script = bytecode.compile(text.toString("utf8", 0, length), file, name);
      script.runInThisContext()(module.exports, load, module, file, __dirname, importModule);
    }
    return module.exports;
  }
  load(build.main);
}
