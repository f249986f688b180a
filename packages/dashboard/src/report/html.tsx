import { readFile } from "node:fs/promises";
import type { Home } from "@aw/engine";
import { count, everyTask, short } from "@aw/engine/display";
import type { Report } from "@aw/engine/export";
import { render } from "preact-render-to-string";
import { Badge, Mark, Progress, Tallies } from "../shared/marks.tsx";
import { PHASES, STATES, tallyOf } from "../shared/phases.ts";
import { Troubles } from "../shared/troubles.tsx";
import { costOf, spendText, timeOf, titleOf, visible } from "../shared/words.ts";
import { type Section, sectionsOf } from "./sections.ts";
import { TaskSection } from "./task.tsx";

/** A board's report as one page, with its diffs. The page has no script and asks for nothing. */
export async function htmlReport(home: Home, report: Report): Promise<string> {
  const [style, sections] = await Promise.all([
    readFile(new URL("page/report.css", import.meta.url), "utf8"),
    sectionsOf(home, report),
  ]);
  const head = render(
    <>
      <meta charset="utf-8" />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <meta http-equiv="content-security-policy" content="default-src 'none'; style-src 'unsafe-inline'" />
      <title>{report.board} · aw report</title>
    </>,
  );
  const body = render(<Page report={report} sections={sections} />);
  return visible(
    `<!doctype html>\n<html lang="en"><head>${head}<style>${style}</style></head><body>${body}</body></html>`,
  );
}

function Page({ report, sections }: { report: Report; sections: Section[] }) {
  const { board, state, branch, base, tip, spend, audit, files, lead } = report;
  const tally = tallyOf(sections.map(({ task }) => task));
  const tone = audit.faults.length > 0 ? "failed" : audit.unsealed ? "needs" : "done";
  return (
    <main>
      <div class="title">
        <h1>{board}</h1>
        <Badge look={state === "waiting" ? ["Waiting for a person", "needs"] : STATES[state]} />
      </div>
      <Progress tally={tally} />
      <div class="meta">
        <Tallies tally={tally} />
        {report.final_checks && <span>Final checks: {report.final_checks.state}</span>}
        <span>{count(files.length, "file")} changed</span>
        <code>
          {branch} {base && tip && `${short(base)}..${short(tip)}`}
        </code>
        {spendText(spend) && <b>{spendText(spend)}</b>}
        {lead && <span>Planned by a lead, in {count(lead.runs.length, "run")}</span>}
      </div>
      <div class={`callout ${tone}`}>
        <Mark tone={tone} />
        <div>
          <b>
            {audit.faults.length > 0
              ? `Not verified: ${count(audit.faults.length, "fault")}`
              : `Verified when this was written: ${count(audit.receipts, "receipt")} and ${count(audit.commits, "commit")}`}
          </b>
          {audit.unsealed && (
            <p>The board had not come to rest, so its own receipt does not cover its latest records.</p>
          )}
          {audit.faults.map(({ file, problem }) => (
            <p>
              {file} {problem}
            </p>
          ))}
        </div>
      </div>
      <Troubles board={report} />
      <Contents sections={sections} />
      <h2>Task by task</h2>
      {sections.map((section) => (
        <TaskSection {...section} />
      ))}
      <footer>
        This page is not evidence. "aw export" writes an archive that anyone can verify.
        {report.receipt_sha256 && ` The board's receipt has the SHA-256 ${report.receipt_sha256}.`}
      </footer>
    </main>
  );
}

const Contents = ({ sections }: { sections: Section[] }) => (
  <table class="card">
    <thead>
      <tr>
        <th>Task</th>
        <th>Result</th>
        <th class="wide-only">Agent</th>
        <th class="wide-only">Commit</th>
        <th class="figure wide-only">Attempts</th>
        <th class="figure wide-only">Time</th>
        <th class="figure wide-only">Cost</th>
      </tr>
    </thead>
    <tbody>
      {sections.map(({ task, anchor, isChild, heading }) => {
        const runs = everyTask([task]).flatMap(({ runs }) => runs);
        return (
          <>
            {heading && (
              <tr>
                <th colSpan={7}>{heading}</th>
              </tr>
            )}
            <tr>
              <td class={isChild ? "nested" : undefined}>
                <a href={`#${anchor}`}>{titleOf(task)}</a>
              </td>
              <td>
                <Badge look={PHASES[task.phase]} />
              </td>
              <td class="muted wide-only">{task.agent ?? task.kind}</td>
              <td class="wide-only">
                <code>{task.commit && short(task.commit)}</code> {task.commit && !task.checked && <b>unchecked</b>}
              </td>
              <td class="figure wide-only">{runs.length || ""}</td>
              <td class="figure wide-only">{timeOf(runs)}</td>
              <td class="figure wide-only">{costOf(runs)}</td>
            </tr>
          </>
        );
      })}
    </tbody>
  </table>
);
