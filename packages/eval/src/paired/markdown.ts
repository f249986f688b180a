import { escaped, section } from "../report/markdown.ts";
import type { Calibration } from "./calibrate.ts";
import { ARMS, FULL_MARKS, PARTS } from "./points.ts";
import type { PairedReport } from "./report.ts";

const figure = (value: number | null | undefined, digits = 1) =>
  typeof value === "number" ? String(Number(value.toFixed(digits))) : "-";

const PART_HEADINGS = PARTS.map((part) => `${part} /${FULL_MARKS[part]}`);

export function pairedMarkdown({ plan, pairs, difference, interval, winner, reason }: PairedReport): string {
  const works = pairs.flatMap(({ number, arms }) =>
    arms ? ARMS.map((arm) => ({ who: [String(number), arm], ...arms[arm] })) : [],
  );
  const tables = [
    {
      title: "Scores",
      heading: ["pair", "arm", ...PART_HEADINGS, "machine", "human", "composite"],
      rows: works.map(({ who, points, machine, human, composite }) => [
        ...who,
        ...[...PARTS.map((part) => points[part]), machine, human, composite].map((value) => figure(value)),
      ]),
      note: `The composite is 70% machine and 30% human. Human points are withheld until a pair has ${plan.reviewers === 1 ? "its review" : `${plan.reviewers} reviews`}.`,
    },
    {
      title: "Effort",
      heading: ["pair", "arm", "agent runs", "seconds", "billed USD", "estimated USD", "runs of unknown cost"],
      rows: works.map(({ who, agent_runs, duration_ms, cost }) => [
        ...who,
        figure(agent_runs),
        figure(duration_ms / 1000),
        ...[cost.billed_usd, cost.estimated_usd, cost.unknown_runs].map((value) => figure(value, 4)),
      ]),
    },
    {
      title: "Findings",
      heading: ["pair", "about", "finding"],
      rows: [
        ...pairs.flatMap(({ number, broken }) =>
          broken ? [[String(number), `invalid: ${broken.guardrail}`, broken.detail]] : [],
        ),
        ...works.flatMap(({ who, failure, capture: { fault, violations, overflows } }) =>
          [
            failure,
            fault,
            ...violations.map((rule) => `It breaks the rule ${rule}.`),
            ...overflows.map((screen) => `It is wider than the ${screen}.`),
          ].flatMap((finding) => (finding ? [[...who, finding]] : [])),
        ),
        ...pairs.flatMap(({ number, notes, left }) =>
          notes.map(({ reviewer, note }) => [String(number), `${reviewer} (left: ${left})`, note]),
        ),
      ],
    },
  ];
  const range = interval ? ` (95% interval ${figure(interval.low)} to ${figure(interval.high)})` : "";
  return `${[
    `# Paired benchmark ${escaped(`${plan.suite.name} (${plan.form}): ${[plan.agent, plan.model].filter(Boolean).join(", ")}`)}`,
    `**${winner ? `The winner is "${winner}"` : "No winner"}: ${reason}.**`,
    ...(difference === null ? [] : [`Composite under aw, less the bare agent's: ${figure(difference)}${range}.`]),
    ...tables.filter(({ rows }) => rows.length > 0).flatMap(section),
  ].join("\n\n")}\n`;
}

export function calibrationMarkdown(calibrations: readonly Calibration[]): string {
  const rows = calibrations.map(({ solution, points, total, should_lose, is_sound }) => [
    solution,
    ...[...PARTS.map((part) => points[part]), total].map((value) => figure(value)),
    is_sound ? "as expected" : `WRONG: it should lose ${should_lose.join(", ") || "nothing"}`,
  ]);
  return section({ title: "Calibration", heading: ["solution", ...PART_HEADINGS, "total", ""], rows }).join("\n\n");
}
