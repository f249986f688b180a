import { everyTask, numeral, short } from "@aw/engine/display";
import type { BoardView, RunView, TaskBrief, TaskView } from "@aw/engine/views";
import { Badge, Mark } from "../../shared/marks.tsx";
import { lookOf, STANDINGS } from "../../shared/phases.ts";
import { costOf, timeOf, titleOf } from "../../shared/words.ts";
import { boardLink, path, type Query, taskLink, withQuery } from "../address.ts";
import { useData } from "../api.ts";
import { TaskList } from "../board/task-list.tsx";
import { Choice } from "../parts/controls.tsx";
import { once } from "../parts/notices.tsx";
import { useNow } from "../store.ts";
import { ActionBar } from "./action-bar.tsx";
import { offeredFor } from "./actions.ts";
import { Diff } from "./diff.tsx";
import { RunTabs } from "./tabs.tsx";

const MOST_LINKS = 6;

interface PanelProps {
  readonly board: BoardView;
  readonly task: TaskView;
  readonly query: Query;
}

/** One task, with all that can be read of it and done to it. */
export function TaskPanel({ board, task, query }: PanelProps) {
  const now = useNow(task.phase === "running");
  const latest = task.runs.at(-1);
  const shown = task.runs.find(({ id }) => id === query.run) ?? latest;
  const follows = shown?.verdict === null && board.board;
  const run = useData<RunView>(shown && path`/runs/${shown.id}`, { follows, version: shown?.verdict });
  const canComment = shown === latest && offeredFor(task, board).some(([, { takesComments }]) => takesComments);
  const runs = everyTask([task]).flatMap(({ runs }) => runs);
  const facts = [
    task.agent ?? task.kind,
    timeOf(runs, task.phase === "running" ? now : undefined),
    costOf(runs),
    task.commit && `landed as ${short(task.commit)}`,
  ];
  const attempts = task.runs.map(
    ({ id }, at) => [id === latest?.id ? "" : id, `Attempt ${at + 1} of ${task.runs.length}`] as const,
  );

  return (
    <article class="page" aria-label={titleOf(task)}>
      <header class="heading">
        <div>
          <nav class="crumbs" aria-label="Where this is">
            <a href={boardLink(board.board)}>{board.board}</a>
            {task.group && <span>{task.group}</span>}
          </nav>
          <div class="title">
            <h1>{titleOf(task)}</h1>
            <Badge look={lookOf(task)} />
            {task.commit && !task.checked && <Badge look={["Unchecked", "needs"]} />}
            {task.flaky.length > 0 && <Badge look={["Flaky check", "needs"]} />}
            {task.standing && <Badge look={STANDINGS[task.standing]} />}
          </div>
        </div>
        <ActionBar key={task.id} board={board} task={task} run={shown?.id ?? null} />
      </header>
      <div class="meta">
        <span>{facts.filter(Boolean).join(" · ")}</span>
        {attempts.length > 1 && (
          <Choice name="run" label="Attempt" value={shown === latest ? "" : shown?.id} options={attempts} />
        )}
        <Neighbours label="After" board={board} matches={({ id }) => task.depends_on.includes(id)} />
        <Neighbours label="Before" board={board} matches={({ depends_on }) => depends_on.includes(task.id)} />
      </div>
      <Attention task={task} />
      {task.children.length > 0 && (
        <TaskList board={{ ...board, lead: null, tasks: task.children }} query={query} isNested />
      )}
      {shown
        ? once(run, (run) => <RunTabs run={run} query={query} owner={{ board, task, canComment }} />)
        : task.children.length === 0 && <Unstarted board={board} task={task} />}
    </article>
  );
}

function Neighbours(props: { label: string; board: BoardView; matches: (task: TaskView) => boolean }) {
  const tasks = everyTask(props.board.tasks).filter(props.matches);
  if (tasks.length === 0) return null;
  return (
    <span class="neighbours">
      {props.label}
      {tasks.slice(0, MOST_LINKS).map((task) => (
        <a key={task.id} href={taskLink(props.board.board, task.id)} title={lookOf(task)[0]}>
          <Mark tone={lookOf(task)[1]} />
          <span>{titleOf(task)}</span>
        </a>
      ))}
      {tasks.length > MOST_LINKS && `and ${numeral(tasks.length - MOST_LINKS)} more`}
    </span>
  );
}

/** What the task asks of the person, or why it failed. */
function Attention({ task: { live, error, question, redone_because, phase } }: { task: TaskView }) {
  const [asked] = live?.permissions ?? [];
  const [tone, heading, detail] =
    (asked && (["needs", `It asks to use ${asked.tool}`, JSON.stringify(asked.input, null, 2)] as const)) ??
    (error &&
      ([
        "failed",
        error.message,
        [error.code, ...error.paths, error.suggestion].filter(Boolean).join(" · "),
      ] as const)) ??
    (question !== null ? ([phase === "completed" ? "done" : "needs", question] as const) : undefined) ??
    (redone_because && phase !== "completed" ? (["idle", `It runs again because ${redone_because}.`] as const) : []);
  if (!tone) return null;
  return (
    <div class={`callout ${tone}`}>
      <Mark tone={tone} />
      <div>
        <b>{heading}</b>
        {detail && (asked ? <pre>{detail}</pre> : <p>{detail}</p>)}
      </div>
    </div>
  );
}

/** A gate is judged by what has landed before it. Any other task that has not run has only its brief. */
function Unstarted({ board, task }: Omit<PanelProps, "query">) {
  const isGate = task.kind === "gate";
  const source = withQuery(path`/boards/${board.board}/brief`, { task: task.id });
  const brief = useData<TaskBrief>(isGate ? undefined : source);
  return (
    <>
      <h2>{isGate ? `All that has landed on ${board.branch}` : "It has not run. This is its task"}</h2>
      {isGate ? (
        <BoardDiff board={board} />
      ) : (
        once(brief, ({ text, scope, checks }) => (
          <div class="card padded">
            <pre>{text}</pre>
            {scope.length > 0 && <p class="muted">Scope: {scope.join(" ")}</p>}
            {checks.length > 0 && <p class="muted">Checks: {checks.join("; ")}</p>}
          </div>
        ))
      )}
    </>
  );
}

export const BoardDiff = ({ board }: { board: BoardView }) => (
  <Diff
    source={withQuery(path`/boards/${board.board}/diff`, {
      at: `${board.branches.length}-${board.branches.at(-1)?.tip}`,
    })}
  />
);
