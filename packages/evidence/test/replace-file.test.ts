import { chmodSync, lstatSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { replaceFile, saveFile } from "@aw/evidence";
import { scratch } from "@aw/testkit";
import { expect, test } from "vitest";

function linked() {
  const dir = scratch();
  const [file, link] = [join(dir, "file"), join(dir, "link")];
  writeFileSync(file, "old");
  chmodSync(file, 0o666);
  symlinkSync(file, link);
  return { file, link };
}

test("a saved file is written through its link, and keeps its mode", () => {
  const { file, link } = linked();
  saveFile(link, "new");
  expect([readFileSync(file, "utf8"), lstatSync(file).mode & 0o777]).toEqual(["new", 0o666]);
  saveFile(link, "secret", { mode: 0o600 });
  expect(lstatSync(file).mode & 0o777).toBe(0o600);
});

test("a replaced file follows no link", () => {
  const { file, link } = linked();
  replaceFile(link, "new");
  expect([readFileSync(file, "utf8"), readFileSync(link, "utf8")]).toEqual(["old", "new"]);
});

test("a replacement that fails leaves no draft", () => {
  const dir = scratch();
  mkdirSync(join(dir, "taken"));
  expect(() => replaceFile(join(dir, "taken"), "new")).toThrow(/EISDIR/);
  expect(readdirSync(dir)).toEqual(["taken"]);
});
