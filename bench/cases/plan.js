// Validating a large plan, against a program that only starts Node and parses the same file with the same YAML parser.
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { awPath, compare, environment, folder, run, time } from "../harness.js";

export const section = "Plans";

const parser = createRequire(new URL("../../packages/engine/", import.meta.url)).resolve("js-yaml");
const PARSE = `require(${JSON.stringify(parser)}).load(require("node:fs").readFileSync(process.argv[1], "utf8"))`;

/** A chain, in which each task also depends on one further back. Half are agents, and half commands. */
function writePlan(size) {
  const task = (n) =>
    [
      `  - id: task-${n}`,
      n % 2
        ? `    prompt: Move module ${n} to the new interface, and keep its tests passing.`
        : `    run: make part-${n}`,
      `    scope: [src/module-${n}/**]`,
      ...(n > 0 ? [`    depends_on: [task-${n - 1}, task-${n >> 1}]`] : []),
    ].join("\n");
  const file = join(folder(), "plan.yaml");
  writeFileSync(file, `checks: [npm test]\ntasks:\n${Array.from({ length: size }, (_, n) => task(n)).join("\n")}\n`);
  return file;
}

export default async function* () {
  const options = { env: environment() };
  const node = (...args) => time(() => run([process.execPath, ...args], options));
  const validate = (plan) => () => node(awPath, "plan", "validate", plan);
  const parse = (plan) => () => node("-e", PARSE, plan);
  const [tiny, small, large] = [writePlan(1), writePlan(10_000), writePlan(100_000)];
  // Each side's start-up is its time on a plan of one task.
  const afterStartUp = (side) => async () => (await side(small)()) - (await side(tiny)());
  yield await compare({
    name: "`aw plan validate`, 10,000 tasks, less start-up",
    against: "the YAML parser alone",
    aw: afterStartUp(validate),
    baseline: afterStartUp(parse),
    atMost: 1.5,
    rounds: 11,
  });
  yield await compare({
    name: "`aw plan validate`, 100,000 tasks",
    against: "10,000 tasks",
    isGrowth: true,
    aw: validate(large),
    baseline: validate(small),
    atMost: 10,
    rounds: 3,
  });
}
