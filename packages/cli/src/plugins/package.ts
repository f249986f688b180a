import { existsSync, readdirSync, readFileSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { readTextFile } from "@aw/engine/input";
import { digest } from "@aw/evidence";
import * as z from "zod";
import { parsed } from "./shape.ts";

const API = 1;

const manifestSchema = z.object({
  name: z.string().min(1),
  version: z.string().min(1),
  aw: z.strictObject({
    api: z.literal(API),
    plugin: z.string().min(1),
    resources: z.record(z.string(), z.strictObject({ path: z.string().min(1), sha256: z.string() })).default({}),
  }),
});

/** A plugin's package, checked as far as it can be without running it. */
export interface Package {
  readonly name: string;
  readonly version: string;
  readonly dir: string;
  /** Of the names and contents of its files, those of its dependencies aside. */
  readonly sha256: string;
  readonly entry: string;
  readonly resources: Readonly<Record<string, { readonly path: string; readonly sha256: string }>>;
}

/** Throws a sentence that begins in lower case, to follow the plugin's name. */
export function readPackage(dir: string): Package {
  const file = join(dir, "package.json");
  const json = JSON.parse(readTextFile(file, file, 1));
  if (json?.aw === undefined) throw new Error(`${file} has no "aw" key, so the package is not a plugin.`);
  if (json.aw?.api !== API)
    throw new Error(`it is written for plugin API ${JSON.stringify(json.aw?.api)}, and this aw has API ${API}.`);
  const { name, version, aw } = parsed(manifestSchema, json, "its package.json");
  const resources = Object.entries(aw.resources).map(([key, pin]) => {
    const path = fileIn(dir, pin.path, `its resource "${key}"`);
    const found = digest(readFileSync(path));
    if (found === pin.sha256.toLowerCase()) return [key, { path, sha256: found }];
    throw new Error(
      `its resource "${key}" has the wrong digest: ${pin.path} has the sha256 ${found}, not ${pin.sha256}.`,
    );
  });
  const entry = fileIn(dir, aw.plugin, "its module");
  return { name, version, dir, entry, resources: Object.fromEntries(resources), sha256: digestOfFolder(dir) };
}

/** Links are followed first, so that one cannot lead out of the package. */
function fileIn(dir: string, path: string, what: string): string {
  const named = resolve(dir, path);
  const real = existsSync(named) ? realpathSync(named) : named;
  if (!real.startsWith(dir + sep)) throw new Error(`${what}, ${path}, is outside the package.`);
  if (!statSync(real, { throwIfNoEntry: false })?.isFile()) throw new Error(`${what}, ${path}, is not a file.`);
  return real;
}

function digestOfFolder(dir: string): string {
  const entries = readdirSync(dir, { withFileTypes: true })
    .filter(({ name }) => name !== "node_modules" && name !== ".git")
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .map((entry) => {
      const path = join(dir, entry.name);
      if (entry.isDirectory()) return [entry.name, "folder", digestOfFolder(path)];
      if (entry.isSymbolicLink()) return [entry.name, "link", readlinkSync(path)];
      return [entry.name, "file", entry.isFile() ? digest(readFileSync(path)) : ""];
    });
  return digest(JSON.stringify(entries));
}
