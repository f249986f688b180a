import { count, everyTask, short } from "@aw/engine/display";
import type { BoardView, TaskView } from "@aw/engine/views";
import { Badge } from "../../shared/marks.tsx";
import { lookOf, TONES } from "../../shared/phases.ts";
import { costOf, timeOf, titleOf } from "../../shared/words.ts";
import { type Query, taskLink } from "../address.ts";
import { Choice, Search } from "../parts/controls.tsx";
import { Empty } from "../parts/notices.tsx";
import { Rows, useVirtual } from "../parts/virtual.tsx";
import { useNow } from "../store.ts";
import { newsOf } from "./now.tsx";
import { stagesOf } from "./stages.ts";

const ROW_HEIGHT = 41;
/** So few children are shown whole, with no filters. */
const FEW = 6;

type Line = { readonly heading: string } | { readonly task: TaskView; readonly depth: number };

function linesOf({ tasks, lead }: BoardView, { q = "", tone, stage }: Query): Line[] {
  const matches = (task: TaskView) =>
    (!tone || lookOf(task)[1] === tone) &&
    `${titleOf(task)} ${task.agent ?? ""} ${task.error?.code ?? ""}`.toLowerCase().includes(q.trim().toLowerCase());
  function nested(task: TaskView, depth: number): Line[] {
    const below = task.children.flatMap((child) => nested(child, depth + 1));
    return below.length > 0 || matches(task) ? [{ task, depth }, ...below] : [];
  }
  const chosen = stage ? (stagesOf(tasks).find(({ name }) => name === stage)?.tasks ?? []) : tasks;
  const groups = [...Map.groupBy(chosen, ({ group }) => group)];
  return [
    ...(lead && !stage ? nested(lead, 0) : []),
    ...groups.flatMap(([group, members]) => {
      const lines = members.flatMap((task) => nested(task, 0));
      const heading = group ?? (groups.length > 1 ? "No phase" : undefined);
      return heading && lines.length > 0 ? [{ heading }, ...lines] : lines;
    }),
  ];
}

/** `isNested`: it shows a task's children, and leaves room for that task's own run. */
export function TaskList({ board, query, isNested }: { board: BoardView; query: Query; isNested?: boolean }) {
  const now = useNow(board.state === "running");
  const lines = linesOf(board, query);
  const rows = useVirtual(lines.length, ROW_HEIGHT);
  const stages = stagesOf(board.tasks).map(({ name }) => [name, name] as const);
  const tones = Object.entries(TONES).map(([tone, label]) => [tone, label[0]?.toUpperCase() + label.slice(1)] as const);

  function row(index: number) {
    const line = lines[index];
    if (!line || "heading" in line) return <h2 class="list-heading">{line?.heading}</h2>;
    const { task, depth } = line;
    const runs = everyTask([task]).flatMap(({ runs }) => runs);
    return (
      <a class="task-row" href={taskLink(board.board, task.id)}>
        <b class={depth > 0 ? "child" : ""} style={{ marginLeft: `${depth * 14}px` }}>
          {titleOf(task)}
        </b>
        <Badge look={lookOf(task)} />
        <span class="muted">
          {newsOf(task) || (task.commit && `${short(task.commit)}${task.checked ? "" : ", unchecked"}`)}
        </span>
        <span class="muted">{task.agent ?? task.kind}</span>
        <span class="figure">{task.runs.length > 1 && count(task.runs.length, "attempt")}</span>
        <span class="figure">{timeOf(runs, task.phase === "running" ? now : undefined)}</span>
        <span class="figure">{costOf(runs)}</span>
      </a>
    );
  }

  if (isNested && everyTask(board.tasks).length <= FEW)
    return <div class="card children">{lines.map((_, index) => row(index))}</div>;
  return (
    <div class="pane card">
      <div class="toolbar">
        <Search label="Filter tasks" value={query.q} />
        <Choice name="tone" label="State" value={query.tone} options={[["", "Any state"], ...tones]} />
        {stages.length > 1 && (
          <Choice name="stage" label="Phase" value={query.stage} options={[["", "Any phase"], ...stages]} />
        )}
        <span class="muted end wide-only">{count(lines.filter((line) => "task" in line).length, "task")}</span>
      </div>
      {lines.length === 0 ? <Empty title="No task matches" /> : <Rows of={rows} label="Tasks" row={row} />}
    </div>
  );
}
