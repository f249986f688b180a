import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { scratch, writeFiles } from "./scratch.ts";

const root = fileURLToPath(new URL("../../..", import.meta.url));

/**
 * Packs built workspace packages (`["journal", "board"]`) and installs the tarballs with npm in an empty folder, which
 * it returns. `args` go to `npm install`. Name the packages' workspace dependencies too.
 */
export async function installTarballs(names, args = []) {
  const [packed, project] = [scratch(), scratch()];
  const filters = names.flatMap((name) => ["--filter", `@aw/${name}`]);
  await execa("pnpm", [...filters, "pack", "--pack-destination", packed], { cwd: root });
  writeFiles(project, { "package.json": '{ "private": true, "type": "module" }\n' });
  const tarballs = readdirSync(packed).map((file) => join(packed, file));
  await execa("npm", ["install", "--no-audit", "--no-fund", "--prefer-offline", ...args, ...tarballs], {
    cwd: project,
  });
  return project;
}

/** Type-checks the first `ts` example in an installed package's README, strictly, then runs it and returns its output. */
export async function runReadmeExample(project, name) {
  const readme = readFileSync(join(project, "node_modules/@aw", name, "README.md"), "utf8");
  writeFiles(project, { [`${name}.ts`]: readme.match(/```ts\n(.*?)```/s)[1] });
  const options = ["--strict", "--target", "es2022", "--module", "nodenext", "--skipDefaultLibCheck"];
  const nodeTypes = ["--types", "node", "--typeRoots", join(root, "node_modules/@types")];
  await execa(join(root, "node_modules/.bin/tsc"), [...options, ...nodeTypes, `${name}.ts`], { cwd: project });
  return (await execa(process.execPath, [`${name}.js`], { cwd: project })).stdout;
}
