import { count, numeral, verdictWords } from "@aw/engine/display";
import { highlight } from "../diff/highlight.ts";
import type { Diff } from "../diff/rows.ts";
import { Counts, DiffLine, FileHeading } from "../shared/diff-lines.tsx";
import { Badge, Mark } from "../shared/marks.tsx";
import { PHASES, STANDINGS } from "../shared/phases.ts";
import { titleOf } from "../shared/words.ts";
import { MOST_ROWS, type Section } from "./sections.ts";

/** A longer diff starts folded. */
const MOST_OPEN = 400;

export function TaskSection({ task, anchor, prompt, answer, diff, room }: Section) {
  const { error, review, checks } = task;
  const facts = [
    [task.agent ?? task.kind, task.model].filter(Boolean).join(", "),
    task.depends_on.length > 0 && `after ${task.depends_on.join(", ")}`,
    ...task.agent_reviews.map(({ agent, verdict, findings }) =>
      [`${verdictWords(verdict)} by the agent ${agent ?? "unknown"}`, findings.join(" ")].filter(Boolean).join(": "),
    ),
    task.approved_by && `approved by ${task.approved_by}`,
    review && `${STANDINGS[review.action][0]} by ${review.reviewer.email}${review.reason && `: ${review.reason}`}`,
  ];
  const texts = Object.entries({ Prompt: prompt, "The agent's answer": answer }).filter(([, text]) => text?.trim());
  return (
    <article id={anchor} class="card">
      <header>
        <div class="title">
          <h3>{titleOf(task)}</h3>
          <Badge look={PHASES[task.phase]} />
          {task.commit && !task.checked && <Badge look={["Unchecked", "needs"]} />}
        </div>
        <div class="meta">
          <span>{facts.filter(Boolean).join(" · ")}</span>
          {checks.map(({ command, passed }) => (
            <span class="check">
              <Mark tone={passed ? "done" : "failed"} />
              <code>{[command].flat().join(" ")}</code> {passed ? "passed" : "failed"}
            </span>
          ))}
        </div>
        {task.question && <p>{task.question}</p>}
      </header>
      {error && (
        <div class="callout failed">
          <div>
            <b>{error.message}</b>
            <pre>{error.last_lines.join("\n")}</pre>
          </div>
        </div>
      )}
      {texts.map(([name, text]) => (
        <details>
          <summary>{name}</summary>
          <pre>{text}</pre>
        </details>
      ))}
      {diff && <Changes diff={diff} room={room} hasLanded={task.commit !== null} />}
    </article>
  );
}

function Changes({
  diff: { files, rows, isTooLarge },
  room,
  hasLanded,
}: {
  diff: Diff;
  room: number;
  hasLanded: boolean;
}) {
  if (rows.length === 0 && !isTooLarge) return null;
  return (
    <details open={rows.length <= MOST_OPEN}>
      <summary>
        {isTooLarge ? "Changes" : `${count(files.length, "file")} changed`}
        {!hasLanded && ", not on the branch"}
        {!isTooLarge && <Counts files={files} />}
      </summary>
      {highlight(rows.slice(0, room), files).map((row) => {
        const file = row.kind === "file" && files[row.file];
        return file ? <FileHeading file={file} /> : <DiffLine row={row} />;
      })}
      {(isTooLarge || rows.length > room) && (
        <p class="muted">
          The rest is left out: a report holds {numeral(MOST_ROWS)} lines of diffs, and none over 32 MiB. "aw diff" has
          it all.
        </p>
      )}
    </details>
  );
}
