// V8's defaults suit a program with a few hot loops. Most of a run is code that executes once for each task: it gains
// from inline caches at its first call, and never earns back the core that optimising it takes from the tasks.
const EAGER_CACHES = "--no-lazy-feedback-allocation";

/** For the V8 of Node 20, 22 and 24. Any other keeps its defaults. Each threshold is fifteen times the default. */
const FOR_A_RUN: Readonly<Record<string, string>> = {
  "11.3": `${EAGER_CACHES} --interrupt-budget=1000000`,
  "12.4": `${EAGER_CACHES} --invocation-count-for-turbofan=45000`,
  "13.6": `${EAGER_CACHES} --invocation-count-for-turbofan=45000 --invocation-count-for-maglev=6000`,
};

const RUN_TASKS = ["run", "eval"];

/** What every run loads of Node. V8 takes the bytecode that these come with only under its default flags. */
const BUILT_IN = "child_process cluster crypto fs/promises module os perf_hooks stream/promises timers/promises zlib";

/** Call it before any chunk is compiled, since bytecode is kept for one set of flags. */
export function tuneFor(command = ""): void {
  const flags = RUN_TASKS.includes(command) && FOR_A_RUN[process.versions.v8.split(".", 2).join(".")];
  if (!flags) return;
  for (const name of BUILT_IN.split(" ")) require(`node:${name}`);
  require("node:v8").setFlagsFromString(flags);
}
