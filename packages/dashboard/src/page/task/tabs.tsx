import type { BoardView, RunView, TaskView } from "@aw/engine/views";
import type { ComponentChild } from "preact";
import { here, path, type Query } from "../address.ts";
import { Tabs } from "../parts/controls.tsx";
import { Empty } from "../parts/notices.tsx";
import { Attempts } from "./attempts.tsx";
import { Diff } from "./diff.tsx";
import { Log } from "./log.tsx";
import { Messages } from "./messages.tsx";
import { Checks, Output } from "./output.tsx";
import { Receipt } from "./receipt.tsx";

/** A run, and its task if it was reached through one. */
export interface Subject {
  readonly run: RunView;
  readonly query: Query;
  readonly owner?: { readonly board: BoardView; readonly task: TaskView; readonly canComment: boolean };
}

interface RunTab {
  readonly label: (subject: Subject) => string | false;
  readonly count?: (subject: Subject) => number | undefined;
  readonly show: (subject: Subject) => ComponentChild;
}

/** A command that a plan gave as text is run by `sh -c`. */
const asWritten = (argv: readonly string[]) => argv.slice(argv[0] === "sh" && argv[1] === "-c" ? 2 : 0).join(" ");

const TABS: Record<string, RunTab> = {
  changes: {
    label: () => "Changes",
    count: ({ run }) => run.outcome?.snapshot?.changed_files.length,
    show: ({ run, owner }) =>
      run.outcome ? (
        <Diff source={path`/runs/${run.id}/diff`} run={owner?.canComment ? run.id : undefined} />
      ) : (
        <Empty title="No diff yet">The changes are recorded when the attempt ends.</Empty>
      ),
  },
  output: {
    label: ({ run }) => ((run.contract?.agent?.kind ?? "command") === "command" ? "Output" : "Transcript"),
    show: (subject) => <Output {...subject} />,
  },
  checks: { label: () => "Checks", count: ({ run }) => run.checks.length, show: (subject) => <Checks {...subject} /> },
  prompt: {
    label: ({ run }) => (run.contract?.agent ? "Prompt" : "Command"),
    show: ({ run: { id, contract } }) => (
      <div class="pane card">
        {contract && !contract.agent ? (
          <pre class="padded">{asWritten(contract.argv)}</pre>
        ) : (
          <Log run={id} file="prompt.md" label="Prompt" opensAt="start" />
        )}
      </div>
    ),
  },
  attempts: {
    label: ({ owner }) => owner !== undefined && "Attempts",
    count: ({ owner }) => owner?.task.runs.length,
    show: ({ owner }) => owner && <Attempts {...owner} />,
  },
  messages: {
    label: () => "Messages",
    count: ({ run }) => run.messages.filter((message) => !("state" in message)).length + run.incidents.length,
    show: ({ run }) => <Messages run={run} />,
  },
  receipt: { label: () => "Receipt", show: ({ run, owner }) => <Receipt run={run} version={owner?.task.standing} /> },
};

/** What a person most likely came for. */
function usualTab({ outcome }: RunView): string {
  if (outcome?.checks.some(({ passed }) => !passed)) return "checks";
  return outcome?.verdict === "passed" && outcome.snapshot?.changed_files.length ? "changes" : "output";
}

export function RunTabs(subject: Subject) {
  const { tab = "" } = subject.query;
  const current = Object.hasOwn(TABS, tab) ? tab : usualTab(subject.run);
  const tabs = Object.entries(TABS).flatMap(([name, { label, count }]) => {
    const [text, href] = [label(subject), here({ tab: name, log: undefined })];
    return text ? { label: text, href, isCurrent: name === current, count: count?.(subject) } : [];
  });
  return (
    <>
      <Tabs label="This attempt" tabs={tabs} />
      {TABS[current]?.show(subject)}
    </>
  );
}
