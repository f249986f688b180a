import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { environment, folder, run } from "./harness.js";

const FILES_PER_FOLDER = 25;

/** A throw-away environment in which git can commit. */
export function gitEnvironment() {
  const identity = { GIT_AUTHOR_NAME: "Bench", GIT_AUTHOR_EMAIL: "bench@example.com" };
  return { ...environment(), ...identity, GIT_COMMITTER_NAME: "Bench", GIT_COMMITTER_EMAIL: "bench@example.com" };
}

/** A packed repository of `size` small source files, and the options to run programs in it. */
export function repository(size) {
  const [cwd, env] = [join(folder(), "repo"), gitEnvironment()];
  for (let file = 0; file < size; file++) {
    const dir = join(cwd, "src", `part-${Math.floor(file / FILES_PER_FOLDER)}`);
    mkdirSync(dir, { recursive: true });
    writeFileSync(join(dir, `file-${file}.js`), `export const value${file} = ${file};\n`.repeat(30));
  }
  run(["sh", "-ec", "git init -q -b main; git add -A; git commit -qm Start; git gc -q; sync"], { cwd, env });
  return { cwd, env };
}

/** Writes a plan beside the repository and returns its path. */
export function writePlan({ cwd }, plan) {
  const file = join(cwd, "..", "plan.json");
  writeFileSync(file, JSON.stringify(plan));
  return file;
}

export const chain = (length) =>
  Array.from({ length }, (_, n) => ({
    id: `t${n}`,
    run: `echo ${n} > out-${n}.txt`,
    depends_on: n > 0 ? [`t${n - 1}`] : [],
  }));
