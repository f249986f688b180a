import { InputError } from "@aw/engine";
import { type CommitChange, dropWorktrees, Trees, toYaml } from "@aw/engine/trials";
import { compileEvaluation } from "../define/load.ts";
import type { TrialResult } from "../result.ts";
import { boardNameOf } from "./board-plan.ts";
import { collectResults } from "./collect.ts";
import { digestOf } from "./design.ts";
import { findEvaluation } from "./manifest.ts";
import { type EvaluationOptions, runEvaluation } from "./run.ts";
import { matching } from "./subjects.ts";

const TESTS = [
  ..."test tests __tests__ spec testdata __snapshots__".split(" ").map((folder) => `**/${folder}/**`),
  ..."*.test.* *.spec.* *_test.* *_spec.* test_*.py conftest.py".split(" ").map((file) => `**/${file}`),
];
const PROSE = ["**/*.{md,rst,adoc}", "docs/**"];

/** Which commits to make tasks of, and how their tests are run. */
export interface Mining {
  /** As `git log` takes it. */
  readonly range: string;
  readonly test: string;
  /** The path of the JUnit report that `test` writes. */
  readonly junit?: string;
  /** Globs of the files that are tests. By default, those of the usual names. */
  readonly tests?: readonly string[];
  /** As in a plan. */
  readonly setup?:
    | string
    | { readonly run: string; readonly inputs?: readonly string[]; readonly keep?: readonly string[] };
  readonly timeout?: string;
  /** Try only the newest so many commits that changed code and tests. */
  readonly limit?: number;
  /** The arguments of `aw` that continue it. */
  readonly args?: readonly string[];
}

export interface MinedSuite {
  readonly schema: "aw/mined-suite/v1";
  /** How many commits of the range are no merges. */
  readonly commits: number;
  readonly setup?: Mining["setup"];
  readonly tasks: readonly ReturnType<typeof taskOf>[];
  /** The commits that changed code and tests and make no task. */
  readonly dropped: readonly { readonly commit: string; readonly reason: string }[];
  /** Where the logs of the tests are. Null if none ran. */
  readonly board: string | null;
}

/** Makes a task of each commit whose tests fail on its parent and pass on itself. Undefined if it was stopped. */
export async function suiteFromGit(mining: Mining, options: EvaluationOptions): Promise<MinedSuite | undefined> {
  const { project, config } = options;
  const commits = await new Trees(project.location, project.env).commitsIn(mining.range);
  if (!commits) {
    throw new InputError(
      "INVALID_ARGUMENT",
      `Git does not know the range "${mining.range}". Give one such as v1.0..HEAD, or HEAD for all commits.`,
    );
  }
  const candidates = candidatesAmong(commits, mining).slice(-(mining.limit ?? commits.length));
  const found = { schema: "aw/mined-suite/v1", commits: commits.length, setup: mining.setup } as const;
  if (candidates.length === 0) return { ...found, tasks: [], dropped: [], board: null };

  const { range, setup = null, timeout = null, args = ["eval", "from-git", range, "--test", mining.test] } = mining;
  const name = `from-git-${digestOf(range, mining.test).slice(0, 8)}`;
  const document = { name, setup, timeout, tasks: candidates, arms: [{ id: "commit", reference: "solution" }] };
  const origin = { source: { args }, name, dir: project.location.root, place: () => "aw eval from-git:" };
  if ((await runEvaluation(compileEvaluation(document, origin, config), options)) === "stopped") return undefined;
  dropWorktrees(project, boardNameOf(name));

  const results = await collectResults(project, findEvaluation(project, name));
  const reasons = new Map(results.map((result) => [result.task, reasonToDrop(result)]));
  return {
    ...found,
    tasks: candidates.filter(({ id }) => !reasons.get(id)),
    dropped: [...reasons].flatMap(([commit, reason]) => (reason ? { commit, reason } : [])),
    board: boardNameOf(name),
  };
}

function candidatesAmong(commits: readonly CommitChange[], mining: Mining) {
  // Compiling the globs costs far more than matching a commit's few paths, so all paths are matched at once.
  const paths = [...new Set(commits.flatMap((commit) => commit.paths))];
  const allTests = new Set(matching(paths, mining.tests?.length ? mining.tests : TESTS));
  const prose = new Set(matching(paths, PROSE));
  return commits.flatMap((commit) => {
    const tests = commit.paths.filter((path) => allTests.has(path));
    const hasCode = commit.paths.some((path) => !allTests.has(path) && !prose.has(path));
    const addsTests = tests.some((path) => !commit.deleted.includes(path));
    return addsTests && hasCode && commit.message ? taskOf(commit, tests, mining) : [];
  });
}

function taskOf({ id, parent, message }: CommitChange, tests: readonly string[], { test, junit }: Mining) {
  return {
    id: id.slice(0, 12),
    prompt: message,
    base: parent,
    hidden: { commit: id, paths: tests },
    solution: { commit: id },
    acceptance: [junit ? { run: test, junit } : test],
  };
}

function reasonToDrop({ verdict, passed_untouched, error_code, scores }: TrialResult): string | undefined {
  if (verdict === "pending") return `its tests could not run on its parent (${error_code})`;
  if (passed_untouched) return "its tests pass without it";
  if (verdict === "pass") return undefined;
  return `its tests do not pass with it. ${scores.find((score) => score.verdict !== "pass")?.detail}`;
}

/** A suite as a file. With `arms` added, that is an evaluation. */
export const suiteText = ({ setup, tasks }: MinedSuite): string => toYaml({ ...(setup ? { setup } : {}), tasks });
