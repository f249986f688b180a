import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { canonicalJson, extendChain, headFileOf, loadSigningKey, readChain } from "@aw/evidence";
import { campaign, scratch, seeded } from "@aw/testkit";
import { expect, test } from "vitest";

async function chainOf(length) {
  const [path, key] = [join(scratch(), "chain.jsonl"), await loadSigningKey(join(scratch(), "key.pem"))];
  const add = (n) => extendChain(path, key, () => ({ n, text: "é\u0007" }));
  await Promise.all(Array.from({ length }, (_, n) => add(n)));
  const lines = readFileSync(path, "utf8").split(/(?<=\n)/);
  return { path, key, add, lines, read: () => readChain(path, [key]) };
}

test("canonical JSON does not depend on the order of keys", () => {
  expect(canonicalJson({ b: [1e21, 0.1], a: { d: null, c: "é" } })).toBe('{"a":{"c":"é","d":null},"b":[1e+21,0.1]}');
});

test("writers that race make one chain", async () => {
  const { records, fault } = (await chainOf(8)).read();
  expect(fault).toBeUndefined();
  expect(records.map(({ n }) => n).sort()).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
});

test.each([
  ["loses its first line", ([, b, c]) => [b, c]],
  ["loses a middle line", ([a, , c]) => [a, c]],
  ["loses its last line", ([a, b]) => [a, b]],
  ["is emptied", () => []],
  ["is reordered", ([a, b, c]) => [a, c, b]],
  ["repeats a line", ([a, b, c]) => [a, b, c, c]],
])("a chain that %s is named", async (_, edit) => {
  const { path, lines, read } = await chainOf(3);
  writeFileSync(path, edit(lines).join(""));
  expect(read().fault.file).toBe(path);
});

test("a flip of any bit of a chain or its head is found", async () => {
  const [{ path, read }, random] = [await chainOf(2), seeded(5)];
  for (let round = 0; round < campaign(300, 20_000); round++) {
    const file = random.pick([path, headFileOf(path)]);
    const original = readFileSync(file);
    const bytes = Buffer.from(original);
    bytes[random.int(bytes.length)] ^= 1 << random.int(8);
    writeFileSync(file, bytes);
    expect(read().fault).toBeDefined();
    writeFileSync(file, original);
  }
});

test("a chain that is deleted, or signed by another key, does not pass", async () => {
  const [own, other] = [await chainOf(1), await chainOf(1)];
  expect(readChain(other.path, [own.key]).fault.problem).toMatch(/trusted key/);
  rmSync(own.path);
  expect(own.read().fault).toEqual({ file: own.path, problem: "is missing" });
});

test("a crash in an append, or just after it, leaves a chain that holds and goes on", async () => {
  const { path, lines, add, read } = await chainOf(2);
  writeFileSync(headFileOf(path), lines[0]);
  appendFileSync(path, '{"schema":"aw/li');
  expect(read()).toEqual({ records: [expect.anything(), expect.anything()] });
  await add(2);
  expect(read()).toEqual({ records: [expect.anything(), expect.anything(), expect.objectContaining({ n: 2 })] });
});

test("a chain's only record does not vanish with its head and its newline", async () => {
  const { path, lines, read } = await chainOf(1);
  rmSync(headFileOf(path));
  writeFileSync(path, lines[0].slice(0, -1));
  expect(read().fault).toEqual({ file: path, problem: "has no whole line" });
});
