import { once } from "node:events";
import { resolve } from "node:path";
import { startReview } from "@aw/dashboard/review";
import * as paired from "@aw/eval/paired";
import type { Flags } from "../define.ts";
import { EXIT, reportError } from "../exit.ts";
import { configFrom } from "../input/plan.ts";
import { eventPrinter } from "../print/events.ts";
import { type Problem, printOutcome, problemOf } from "../print/outcome.ts";
import { oneLine, paint, print } from "../print/terminal.ts";
import { count, quoted } from "../print/words.ts";
import { interruption } from "../process/interrupt.ts";
import { selfArgv } from "../process/self.ts";
import { userName } from "../process/user.ts";

type Dir = string | undefined;

const UNSOUND = { code: "NOT_READY", message: "A solution did not score as the suite says that it should." };
const UNFINISHED = { code: "UNFINISHED", message: "Some pairs have not been captured." };
const STILL_LIVE = { code: "UNFINISHED", message: "A live app keeps its worktree. --stop-live-apps stops it." };

const open = (dir: Dir) => paired.openBench(dir ?? ".", process.env);
const next = (command: string, dir: Dir) => `Next: aw eval paired ${command}${dir ? ` ${quoted(dir)}` : ""}`;

function answer({ json }: Flags, value: object, lines: string[], error?: Problem): number {
  if (json) printOutcome(value, error);
  else print(...lines);
  return error ? EXIT.failed : EXIT.done;
}

async function withFixture(dir: Dir) {
  paired.loadSuite(paired.suiteFolder(dir ?? "."));
  return paired.makeFixture(dir ?? ".", process.env);
}

export function exportTo(dir: string, flags: Flags): number {
  paired.exportSuite(dir);
  return answer(flags, { dir: resolve(dir) }, [`The suite is in ${oneLine(dir)}.`, next("readiness", dir)]);
}

export async function readiness(dir: Dir, flags: Flags & { agent: string }): Promise<number> {
  const needs = await paired.readinessOf(dir ?? ".", process.env, configFrom(), flags.agent);
  const error = problemOf(
    "NOT_READY",
    needs.flatMap(({ name, ok, detail }) => (ok ? [] : `${name}: ${detail}`)),
  );
  const lines = needs.map(
    ({ name, ok, detail }) =>
      `${ok ? paint("green", "ok     ") : paint("red", "missing")}  ${name.padEnd(7)}  ${oneLine(detail)}`,
  );
  return answer(
    flags,
    { needs },
    error ? lines : [...lines, `${next("plan", dir)} --agent ${quoted(flags.agent)}`],
    error,
  );
}

export async function fixture(dir: Dir, flags: Flags): Promise<number> {
  const { root } = (await withFixture(dir)).project.location;
  return answer(flags, { fixture: root }, [`The fixture is ${oneLine(root)}.`, next("plan", dir)]);
}

export async function calibrateSuite(dir: Dir, flags: Flags & { form: string }): Promise<number> {
  const options = { config: configFrom(), signal: interruption(), onEvent: eventPrinter(process.stderr) };
  const solutions = await paired.calibrate(await withFixture(dir), flags.form, options);
  if (!solutions) return options.signal.aborted ? EXIT.interrupted : EXIT.failed;
  const error = solutions.every(({ is_sound }) => is_sound) ? undefined : UNSOUND;
  return answer(flags, { solutions }, [paired.calibrationMarkdown(solutions)], error);
}

export async function plan(dir: Dir, flags: Flags & paired.PlanOptions): Promise<number> {
  const planned = await paired.planBenchmark(await withFixture(dir), flags, configFrom());
  const { pairs, reviewers, form, agent, claim } = planned;
  const summary = `${count(pairs, "pair")} of the ${form} form by ${agent}, and ${count(reviewers, "reviewer")}, for the claim "${claim}".`;
  return answer(flags, planned, [oneLine(summary), next("run", dir)]);
}

export async function run(dir: Dir, flags: Flags): Promise<number> {
  const [signal, bench] = [interruption(), await open(dir)];
  const ending = await paired.runBenchmark(bench, {
    config: configFrom(),
    signal,
    aw: selfArgv(),
    onEvent: eventPrinter(process.stderr),
    onPair: ({ number, broken }) =>
      console.error(`Pair ${number} is ${broken ? `invalid. ${oneLine(broken.detail)}` : "captured."}`),
    onFault: (error) => console.error(`An arm has no pane: ${oneLine(error.message)}`),
  });
  const result = await paired.reportOnBench(bench);
  const isWhole = result.pairs.filter(({ arms }) => arms).length >= result.plan.pairs;
  const code = answer(
    flags,
    result,
    [paired.pairedMarkdown(result), next(ending === "done" ? "review" : "run", dir)],
    isWhole ? undefined : UNFINISHED,
  );
  return ending === "stopped" ? EXIT.interrupted : code;
}

export async function serve(dir: Dir, flags: Flags & { pair?: number }): Promise<number> {
  const signal = interruption();
  await paired.servePair(await open(dir), {
    config: configFrom(),
    pair: flags.pair,
    signal,
    onUp(pair, apps) {
      const lines = Object.entries(apps).map(([arm, { url, fault }]) => `${arm.padEnd(4)}  ${oneLine(fault ?? url)}`);
      answer(flags, { pair, apps }, [...lines, "Do not show these to a reviewer. Ctrl-C ends them."]);
    },
  });
  return EXIT.done;
}

export async function review(dir: Dir, flags: Flags & { reviewer?: string; port?: number }): Promise<number> {
  const signal = interruption();
  const desk = paired.reviewDesk(await open(dir), flags.reviewer ?? userName());
  await using page = await startReview({ desk, port: flags.port, onError: (error) => reportError(error, false) });
  answer(flags, { url: page.url }, [page.url, "This address shows the screenshots and nothing else. Ctrl-C ends it."]);
  if (!signal.aborted) await once(signal, "abort");
  return EXIT.done;
}

export async function report(dir: Dir, flags: Flags): Promise<number> {
  const result = await paired.reportOnBench(await open(dir));
  return answer(flags, result, [paired.pairedMarkdown(result).trimEnd()]);
}

export async function verify(dir: Dir, flags: Flags): Promise<number> {
  const { valid: _, fault, ...result } = await paired.verifyBench(await open(dir));
  const holds = `Verified: the plan, ${count(result.pairs, "pair")} and ${count(result.reviews, "review")}.`;
  return answer(flags, result, [oneLine(fault ?? holds)], problemOf("NOT_VERIFIED", fault ? [fault] : []));
}

export async function cleanup(dir: Dir, flags: Flags & paired.CleanupOptions): Promise<number> {
  const apps = await paired.cleanUp(await open(dir), flags);
  const isLive = apps.some(({ state }) => state === "live");
  const lines = [
    ...apps.map(({ state, worktree }) => `${state.padEnd(7)}  ${oneLine(worktree)}`),
    ...(isLive ? [STILL_LIVE.message] : []),
    flags.removeWorktrees
      ? "Receipts, screenshots and reviews are kept."
      : "Nothing was removed. --remove-worktrees does that.",
  ];
  return answer(
    flags,
    { apps },
    lines,
    isLive && (flags.removeWorktrees || flags.stopLiveApps) ? STILL_LIVE : undefined,
  );
}
