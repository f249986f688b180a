import type { LedgerRecord, Notice } from "@aw/engine";
import type { RunScore, TrialResult } from "@aw/eval";
import { markdownTable } from "markdown-table";
import { eventPrinter } from "./events.ts";
import { oneLine, paint } from "./terminal.ts";
import { dollars, duration, timeOfDay } from "./words.ts";

const TONES = { pass: "green", fail: "red", invalid: "yellow" } as const;

/** Prints an evaluation's progress. A run that ends cleanly has not yet been scored, so it is not said to have passed. */
export function trialPrinter(stream: NodeJS.WriteStream): (event: LedgerRecord | Notice) => void {
  const printEvent = eventPrinter(stream);
  return (event) => {
    // Their cures are for plans.
    if (event.type === "behind-head" || event.type === "dirty-checkout") return;
    if (event.type !== "sealed" || event.verdict !== "passed") return printEvent(event);
    const time = paint("dim", timeOfDay(event.at), stream);
    stream.write(`${time}  ${"finished".padEnd(11)}  ${oneLine(event.task)}\n`);
  };
}

const pointsOf = ({ points, max_points }: Pick<RunScore, "points" | "max_points">) =>
  points === null ? "" : `${Number(points.toFixed(2))} of ${max_points}`;

export function scoreLines(score: RunScore): string[] {
  const { run, verdict, scores, not_applicable, receipt_sha256 } = score;
  const width = Math.max(...scores.map(({ scorer }) => scorer.length));
  return [
    `${oneLine(run)}: ${paint(TONES[verdict], verdict)}${score.points === null ? "" : `, ${pointsOf(score)} points`}`,
    ...scores.map(
      (one) =>
        `  ${paint(TONES[one.verdict], one.verdict.padEnd(7))}  ${oneLine(one.scorer).padEnd(width)}  ${oneLine(one.detail)}`,
    ),
    ...(not_applicable.length > 0 ? [`Nothing to judge for ${oneLine(not_applicable.join(", "))}.`] : []),
    ...(receipt_sha256 ? [paint("dim", `Receipt ${receipt_sha256}`)] : []),
  ];
}

export function ledgerText(trials: readonly TrialResult[]): string {
  if (trials.length === 0) return 'No evaluation has been run in this repository. Start one with "aw eval template".\n';
  const rows = trials.map((trial) => {
    const { evaluation, task, arm, repetition, verdict, cost, duration_ms, run, lineage } = trial;
    const amounts = [cost.billed_usd, cost.estimated_usd].map((usd) => (usd === null ? "" : dollars(usd)));
    const time = duration_ms === null ? "" : duration(duration_ms);
    const cells = [
      evaluation,
      `${task}:${arm}:${repetition}`,
      verdict,
      pointsOf(trial),
      ...amounts,
      time,
      String(lineage.length),
      run ?? "",
    ];
    return cells.map(oneLine);
  });
  const heading = ["evaluation", "trial", "verdict", "points", "billed", "estimated", "time", "runs", "run"];
  return `${markdownTable([heading, ...rows], { delimiterStart: false, delimiterEnd: false })}\n`;
}
