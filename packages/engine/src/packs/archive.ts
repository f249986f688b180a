import { readFileSync, realpathSync } from "node:fs";
import { basename, join, resolve, sep } from "node:path";
import { buffer } from "node:stream/consumers";
import { digest, saveFile } from "@aw/evidence";
import { tarOf } from "../export/tar.ts";
import { InputError } from "../input/error.ts";
import { slug } from "../store/places.ts";
import { CHECKSUMS, checksumLine, listedFiles } from "./checksums.ts";
import { byPath } from "./inventory.ts";
import { validatePack } from "./validate.ts";

const LEVEL = 19;

/**
 * Writes a valid pack as a .tar.zst that depends only on the pack's name and on its files' paths, bytes and executable
 * bits, with their checksums inside and the archive's own beside it. By default it goes next to the pack's folder.
 */
export async function archivePack(
  root: string,
  output?: string,
): Promise<{ file: string; sha256: string; files: number }> {
  const pack = validatePack(root);
  const top = slug(pack.name) || "pack";
  const file = output ?? join(root, "..", `${top}.tar.zst`);
  if (!file.endsWith(".tar.zst")) throw new InputError("INVALID_ARGUMENT", `${file} must end in .tar.zst. Rename it.`);
  if ([resolve(root), realpathSync(root)].some((inside) => resolve(file).startsWith(inside + sep))) {
    throw new InputError("INVALID_ARGUMENT", `${file} is inside the pack. Put the archive elsewhere, with --output.`);
  }
  // Each file is read once, so the checksums are of the very bytes that go in.
  const files = listedFiles(pack.files).map((each) => ({ ...each, bytes: readFileSync(join(root, each.path)) }));
  const checksums = Buffer.from(files.map(({ path, bytes }) => checksumLine(path, bytes)).join(""));
  const entries = [...files, { path: CHECKSUMS, isExecutable: false, bytes: checksums }]
    .sort(byPath)
    .map(({ path, isExecutable, bytes }) => ({ name: `${top}/${path}`, content: bytes, isExecutable }));
  const [tar, { Zstd }] = await Promise.all([buffer(tarOf(entries)), import("@hpcc-js/wasm-zstd")]);
  const archive = Buffer.from((await Zstd.load()).compress(tar, LEVEL));

  saveFile(file, archive);
  saveFile(`${file}.sha256`, checksumLine(basename(file), archive));
  return { file, sha256: digest(archive), files: entries.length };
}
