import { dirname, join } from "node:path";
import { makeProject, writeFiles } from "@aw/testkit";

export const CANARY = "canary-7f3a91";

/** A test runner small enough to start at once. It runs `test/*.sh`, and reports each as a JUnit case. */
const RUNNER = `status=0; mkdir -p out; { echo '<testsuites><testsuite name="sh">'
for file in test/*.sh; do
  if sh "$file"; then echo "<testcase name=\\"$file\\"/>"; else status=1; echo "<testcase name=\\"$file\\"><failure/></testcase>"; fi
done; echo '</testsuite></testsuites>'; } > out/junit.xml; exit $status`;

export const FILES = {
  ".gitignore": "out\n",
  "run-tests.sh": RUNNER,
  "src/math.sh": "add() { echo $(($1 + $2)); }\n",
  "test/add.sh": '. src/math.sh; [ "$(add 2 3)" = 5 ]\n',
};

export const HIDDEN = {
  "test/max.sh": `# ${CANARY}\n. src/math.sh; [ "$(max 2 3)" = 3 ]\n`,
  "test/max-first.sh": '. src/math.sh; [ "$(max 3 2)" = 3 ]\n',
  "test/max-negative.sh": '. src/math.sh; [ "$(max -3 -2)" = -2 ]\n',
};

export const MAX = "max() { echo $(($1 > $2 ? $1 : $2)); }";

/** Shell text for an agent: add this line to the library. */
export const append = (line) => `echo '${line}' >> src/math.sh`;

export const SOLVE = append(MAX);

export const TASK = {
  id: "max",
  prompt: "Add max to src/math.sh.",
  hidden: "hidden",
  canary: CANARY,
  scope: ["src/**"],
  acceptance: [
    { name: "public", run: "sh run-tests.sh", public: true, points: 20 },
    { name: "hidden", run: "sh run-tests.sh", junit: "out/junit.xml", points: 80 },
  ],
};

// A sandbox shows the folders on PATH, so with a checkout under /tmp a search of its own /tmp would read node_modules.
const PATH = process.env.PATH.split(":")
  .filter((dir) => !dir.startsWith("/tmp/") || dir === dirname(process.execPath))
  .join(":");

/** A project with hidden tests and a solution beside it. Its evaluation is `side/eval.yaml`. */
export function evalStage(files = FILES, options = {}) {
  const project = makeProject(files, { ...options, env: { PATH, ...options.env } });
  const under = (folder, texts) =>
    Object.fromEntries(Object.entries(texts).map(([path, text]) => [`${folder}/${path}`, text]));
  writeFiles(project.side, { ...under("hidden", HIDDEN), "solution/src/math.sh": `${FILES["src/math.sh"]}${MAX}\n` });
  const file = join(project.side, "eval.yaml");
  // Everything here is in the temp folder, which any sandbox covers. A real checkout is somewhere readable.
  const readable = JSON.stringify([dirname(project.dir), project.side]);
  project.configure(`[sandbox]\nreadable = ${readable}\nwritable = ${JSON.stringify([project.signals])}\n`);

  function define(document) {
    writeFiles(project.side, {
      "eval.yaml": JSON.stringify({ tasks: [TASK], env: { SIGNALS: project.signals }, ...document }, null, 1),
    });
    return file;
  }
  async function evaluate(document, ...args) {
    const report = await project.json("eval", "run", document ? define(document) : file, ...args);
    return { ...report, trial: (arm) => report.trials.find((trial) => trial.arm === arm) };
  }
  /** Configures a scripted agent for each entry, and returns their arms. */
  function arms(scripts, sandbox = "required") {
    for (const [name, script] of Object.entries(scripts)) project.agent(name, script, sandbox);
    return Object.keys(scripts).map((id) => ({ id, agent: id }));
  }
  return { ...project, file, define, evaluate, arms };
}

/** The scorers that did not pass a trial. */
export const objections = ({ scores }) =>
  scores.filter(({ verdict }) => verdict !== "pass").map(({ scorer }) => scorer);
