// Writes a module and a test for a quantity. The module calls `convert`, so its test fails until the rename has landed.
import { writeFileSync } from "node:fs";

const [name, ...units] = process.argv.slice(2);
const sizes = units.map((unit) => unit.split("="));
const [[base], [unit, size]] = sizes;

writeFileSync(
  `src/${name}.mjs`,
  `import { convert } from "./units.mjs";

export const ${name} = (amount, from, to) => convert({ ${sizes.map((pair) => pair.join(": ")).join(", ")} }, amount, from, to);
`,
);
writeFileSync(
  `test/${name}.test.mjs`,
  `import assert from "node:assert/strict";
import { test } from "node:test";
import { ${name} } from "../src/${name}.mjs";

test("1 ${unit} is ${size} ${base}", () => assert.equal(${name}(1, "${unit}", "${base}"), ${size}));
`,
);
