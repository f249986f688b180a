import { createHash } from "node:crypto";
import { cpSync, readFileSync, renameSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { digestFile, loadSigningKey, seal, verify } from "@aw/evidence";
import { campaign, scratch, seeded, writeFiles } from "@aw/testkit";
import { expect, test } from "vitest";

const FILES = { "a.log": "one\n", empty: "", "deep/b.json": '{"b":1}\n' };
const CLAIM = { predicateType: "urn:test", predicate: { passed: true } };

async function sealed() {
  const [dir, key] = [join(scratch(), "run"), await loadSigningKey(join(scratch(), "key.pem"))];
  writeFiles(dir, FILES);
  await seal(dir, CLAIM, key);
  return { dir, key, faults: async () => (await verify(dir, [key])).faults.map(({ file }) => file) };
}

test("a sealed folder verifies, also when it is copied elsewhere", async () => {
  const { dir, key } = await sealed();
  const copy = scratch();
  cpSync(dir, copy, { recursive: true });
  const { faults, statement } = await verify(copy, [key]);
  expect(faults).toEqual([]);
  expect(statement).toMatchObject({ _type: "https://in-toto.io/Statement/v1", ...CLAIM });
  expect(statement.subject.map(({ name }) => name)).toEqual(["a.log", "deep/b.json", "empty"]);
});

test("a flip of any bit of the receipt is found", async () => {
  const { dir, faults } = await sealed();
  const [file, random] = [join(dir, "receipt.json"), seeded(3)];
  const original = readFileSync(file);
  for (let round = 0; round < campaign(300, 20_000); round++) {
    const bytes = Buffer.from(original);
    bytes[random.int(bytes.length)] ^= 1 << random.int(8);
    rmSync(file);
    writeFileSync(file, bytes);
    expect(await faults()).toEqual(["receipt.json"]);
  }
});

test.each([
  ["edited", (path) => writeFileSync(path, "two\n")],
  ["deleted", (path) => rmSync(path)],
  [
    "replaced by a link to the same bytes",
    (path) => {
      const elsewhere = join(scratch(), "moved");
      renameSync(path, elsewhere);
      symlinkSync(elsewhere, path);
    },
  ],
])("a file that is %s is named", async (_, tamper) => {
  for (const name of Object.keys(FILES)) {
    const { dir, faults } = await sealed();
    tamper(join(dir, name));
    expect(await faults()).toEqual([name]);
  }
});

test("an added file is named", async () => {
  const { dir, faults } = await sealed();
  writeFiles(dir, { "deep/extra": "" });
  expect(await faults()).toEqual(["deep/extra"]);
});

test("sealing again with another key does not pass", async () => {
  const { dir, faults } = await sealed();
  rmSync(join(dir, "receipt.json"));
  await seal(dir, CLAIM, await loadSigningKey(join(scratch(), "other.pem")));
  expect(await faults()).toEqual(["receipt.json"]);
});

test("a key is made once, and only its owner can read it", async () => {
  const file = join(scratch(), "keys/key.pem");
  const keys = await Promise.all([1, 2, 3].map(() => loadSigningKey(file)));
  expect(new Set(keys.map(({ id }) => id)).size).toBe(1);
  expect(statSync(file).mode & 0o777).toBe(0o600);
});

test("large files that are hashed at once do not mix", async () => {
  const dir = scratch();
  const contents = ["a", "b"].map((letter) => letter.repeat(3 * 2 ** 20 + 1));
  writeFiles(dir, { ...contents });
  expect(await Promise.all(["0", "1"].map((name) => digestFile(join(dir, name))))).toEqual(
    contents.map((content) => createHash("sha256").update(content).digest("hex")),
  );
});
