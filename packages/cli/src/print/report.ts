import { verdictWords } from "@aw/engine/display";
import type { Report, ReportedTask } from "@aw/engine/export";
import { countedTasks, everyTask, withReviews } from "@aw/engine/status";
import { commandText } from "@aw/evidence";
import { markdownTable } from "markdown-table";
import { DISPOSITIONS, UNSEALED } from "./audit.ts";
import { chargesOn, costCaveats } from "./cost.ts";
import { oneLine } from "./terminal.ts";
import { count, dollars, duration, numeral, short } from "./words.ts";

// A pull request's description has a limit on its length. --json has everything.
const MOST_ROWS = 100;
const WIDEST = 200;

/** Anyone's text as code, in which Markdown, HTML, links and mentions do nothing, and which cannot end its cell. */
function code(text: string): string {
  const letters = [...oneLine(text)];
  const shown = letters.slice(0, WIDEST).join("") + (letters.length > WIDEST ? "…" : "");
  if (/^[^`|\\<]+$/.test(shown)) return `\`${shown}\``;
  return `<code>${shown.replace(/[!-/:-@[-`{-~]/g, (char) => `&#${char.charCodeAt(0)};`)}</code>`;
}

/** Nothing if there are no rows. */
function table(heading: string[], rows: string[][]): string[] {
  if (rows.length === 0) return [];
  const rest = rows.length > MOST_ROWS ? [`… and ${numeral(rows.length - MOST_ROWS)} more.`] : [];
  return [markdownTable([heading, ...rows.slice(0, MOST_ROWS)], { alignDelimiters: false }), ...rest];
}

const section = (title: string, blocks: string[]) => (blocks.length > 0 ? [`### ${title}`, ...blocks] : []);

const folded = (title: string, blocks: string[]) =>
  blocks.length > 0 ? [`<details><summary>${title}</summary>`, ...blocks, "</details>"] : [];

export function markdownOf(report: Report): string {
  const { board, files, audit, lead } = report;
  const tasks = everyTask(report.tasks);
  const lines = (key: "added" | "removed") => numeral(files.reduce((sum, file) => sum + (file[key] ?? 0), 0));
  const faults = audit.faults.map(({ file, problem }) => [code(file), code(problem)]);
  const changes = files.map(({ path, added, removed }) => [
    code(path),
    String(added ?? "binary"),
    String(removed ?? ""),
  ]);
  return [
    `## ${code(board)}: ${report.state}`,
    headline(report),
    ...section("Branches", table(["Branch", "Commit", "Stacked on"], branchRows(report))),
    ...section("Faults", table(["Where", "What"], faults)),
    ...table(["Task", "Result", "Agent", "Commit", "Checks", "Retries", "Time", "Cost"], tasks.map(taskRow)),
    ...(lead ? [`A lead planned this, in ${count(lead.runs.length, "run")}. Its cost is part of the total.`] : []),
    ...section("Reviews", table(["Task", "Decision", "By", "Why"], tasks.flatMap(reviewRows))),
    ...section("Checks", table(["Check", "Passed", "Failed"], checkRows(tasks))),
    ...section(
      "Checks apart from tasks",
      table(["Why", "Commit", "Checks", "Result"], report.inspections.map(inspectionRow)),
    ),
    ...section(
      "Flaky checks",
      table(
        ["Check", "Passed at the second try"],
        report.flaky.map(({ check, times }) => [code(check), String(times)]),
      ),
    ),
    ...folded(
      `${count(files.length, "file")} changed, +${lines("added")} −${lines("removed")}`,
      table(["File", "Added", "Removed"], changes),
    ),
    ...folded("Receipts", table(["Task", "Run", "Outcome", "Receipt (SHA-256)"], receiptRows(report))),
  ].join("\n\n");
}

function headline({ tasks, lead, branch, base, tip, spend, audit }: Report): string {
  const wanted = countedTasks(tasks).filter(({ phase }) => phase !== "passed_over");
  const completed = wanted.filter(({ phase }) => phase === "completed").length;
  const range = base && tip ? ` (${code(`${short(base)}..${short(tip)}`)})` : "";
  const cost = [spend.usd !== null && dollars(spend.usd), spend.tokens !== null && count(spend.tokens, "token")].filter(
    Boolean,
  );
  return [
    `${completed} of ${count(wanted.length, "task")} completed on ${code(branch)}${range}.`,
    cost.length > 0 && `Spent: ${[...cost, ...costCaveats(chargesOn({ tasks, lead }))].join(", ")}.`,
    audit.faults.length > 0
      ? `**Not verified: ${count(audit.faults.length, "fault")}.**`
      : `Verified: ${count(audit.receipts, "receipt")} and ${count(audit.commits, "commit")}.`,
    audit.unsealed && `**Not sealed.** ${UNSEALED}`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Nothing for one branch that stands alone, which the headline names. */
function branchRows({ branches, tip }: Report): string[][] {
  if (tip && branches.every(({ stacked_on }) => stacked_on.length === 0)) return [];
  return branches.map(({ name, tip, stacked_on }) => [code(name), short(tip), stacked_on.map(code).join(" ")]);
}

function taskRow(task: ReportedTask): string[] {
  const { id, subject, phase, error, agent, model, commit, checked, checks, retries, tier, completion } = task;
  const runs = withReviews(task.runs);
  const costs = runs.flatMap(({ spend }) => spend?.usd ?? []);
  const times = runs.flatMap(({ started_at, ended_at }) =>
    ended_at ? Date.parse(ended_at) - Date.parse(started_at) : [],
  );
  const total = (amounts: number[], format: (amount: number) => string) =>
    amounts.length > 0 ? format(amounts.reduce((a, b) => a + b)) : "";
  const claim = completion && completion.status !== "valid" && `**completion ${completion.status}**`;
  return [
    code(subject === id ? id : `${id}: ${subject}`) + (tier ? ` (${tier})` : ""),
    [phase.replace("_", " "), error && code(error.code), claim].filter(Boolean).join(", "),
    [agent, model].flatMap((name) => (name ? code(name) : [])).join(" "),
    commit ? short(commit) : "",
    commit && !checked
      ? "**unchecked**"
      : checks.length > 0
        ? `${checks.filter(({ passed }) => passed).length} passed`
        : "",
    runs.length > 0 ? String(retries) : "",
    total(times, duration),
    total(costs, dollars),
  ];
}

function reviewRows({ id, approved_by, review, agent_reviews }: ReportedTask): string[][] {
  const rows = agent_reviews.map(({ agent, verdict, findings }) => [
    code(id),
    verdictWords(verdict),
    `the agent ${code(agent ?? "unknown")}`,
    findings.map(code).join(" "),
  ]);
  if (approved_by) rows.push([code(id), "approved", code(approved_by), ""]);
  if (!review) return rows;
  const why = [review.reason, ...review.overrode.map((obstacle) => `although ${obstacle}`)].filter(Boolean);
  return [...rows, [code(id), DISPOSITIONS[review.action], code(review.reviewer.email), why.map(code).join(" ")]];
}

function checkRows(tasks: readonly ReportedTask[]): string[][] {
  const tally = new Map<string, { passed: number; failed: number }>();
  for (const { command, passed } of tasks.flatMap(({ checks }) => checks)) {
    const counts = tally.get(commandText(command)) ?? { passed: 0, failed: 0 };
    counts[passed ? "passed" : "failed"]++;
    tally.set(commandText(command), counts);
  }
  return [...tally].map(([text, { passed, failed }]) => [code(text), String(passed), String(failed)]);
}

function inspectionRow({ purpose, commit, checks, passed }: Report["inspections"][number]): string[] {
  return [purpose, short(commit), checks.map(commandText).map(code).join(" "), passed ? "passed" : "failed"];
}

function receiptRows({ tasks, receipt_sha256 }: Report): string[][] {
  const ofRuns = everyTask(tasks).flatMap(({ id, runs, receipts }) =>
    withReviews(runs).map((run) => [
      code(id),
      code(run.id),
      code(run.error_code ?? run.verdict ?? "running"),
      code(receipts[run.id] ?? "none that holds"),
    ]),
  );
  return [...(receipt_sha256 ? [["the board", "", "", code(receipt_sha256)]] : []), ...ofRuns];
}
