import { everyTask, numeral } from "@aw/engine/display";
import type { BoardView, TaskView } from "@aw/engine/views";
import { useState } from "preact/hooks";
import { Mark, Progress } from "../../shared/marks.tsx";
import { lookOf, tallyOf } from "../../shared/phases.ts";
import { costOf, timeOf, titleOf } from "../../shared/words.ts";
import { boardLink, taskLink, withQuery } from "../address.ts";
import { Canvas } from "./canvas.tsx";
import type { Drawing } from "./layout.ts";
import { stagesOf } from "./stages.ts";
import { type Spot, Threads } from "./threads.tsx";

/** Beyond these, a drawing of every task is too large to read, and the board is drawn by stage. */
const [MOST_NODES, MOST_ARROWS] = [48, 120];
const MOST_CELLS = { node: 36, stage: 1500 };
/** These agree with board.css. */
const [CELL, NODE_COLUMNS, PADDING] = [17, 9, 23];
const FIRST_CELL = { x: 20, y: 60 };

export function Graph({ board }: { board: BoardView }) {
  const arrows = board.tasks.reduce((sum, { depends_on }) => sum + depends_on.length, 0);
  return board.tasks.length <= MOST_NODES && arrows <= MOST_ARROWS ? (
    <ByTask board={board} />
  ) : (
    <ByStage board={board} />
  );
}

function ByTask({ board }: { board: BoardView }) {
  const [pointed, point] = useState<string>();
  const byId = new Map(board.tasks.map((task) => [task.id, task]));
  const path = board.critical_path;
  const pieces = board.tasks.map(({ id, group, depends_on, children }) => {
    const rows = Math.ceil(Math.min(children.length, MOST_CELLS.node) / NODE_COLUMNS);
    return { id, group, after: depends_on, width: 176, height: 56 + (rows > 0 ? rows * CELL + 4 : 0) };
  });
  function draw(id: string) {
    const task = byId.get(id);
    if (!task) return null;
    const [label, tone] = lookOf(task);
    const runs = everyTask([task]).flatMap(({ runs }) => runs);
    const facts = [label, costOf(runs) || timeOf(runs)].filter(Boolean);
    const pointing = { onPointerEnter: () => point(id), onPointerLeave: () => point(undefined) };
    return (
      <div class={`node ${tone} ${path.includes(id) ? "critical" : ""}`} {...pointing}>
        <a href={taskLink(board.board, id)} title={titleOf(task)}>
          <Mark tone={tone} />
          <b>{titleOf(task)}</b>
          <small>{facts.join(" · ")}</small>
        </a>
        <Cells board={board.board} tasks={task.children.slice(0, MOST_CELLS.node)} />
      </div>
    );
  }
  const isCritical = (from: string, to: string) => path.indexOf(to) > 0 && path[path.indexOf(to) - 1] === from;
  return (
    <Canvas pieces={pieces} draw={draw} isCritical={isCritical} pointed={pointed}>
      {path.length > 0 && <span class="key critical">Critical path</span>}
    </Canvas>
  );
}

function ByStage({ board }: { board: BoardView }) {
  const [pointed, point] = useState<TaskView>();
  const stages = new Map(stagesOf(board.tasks).map((stage) => [stage.name, { ...stage, all: everyTask(stage.tasks) }]));
  const critical = new Set(board.critical_path);
  const links = board.tasks.flatMap(({ id, depends_on }) => depends_on.map((from) => [from, id] as const));
  const pieces = [...stages.values()].map(({ name, all, after }) => {
    const cells = Math.min(all.length, MOST_CELLS.stage);
    const columns = Math.max(8, Math.min(stages.size > 2 ? 18 : 24, Math.round(Math.sqrt(cells / 1.8))));
    const size = { width: columns * CELL + PADDING, height: 64 + Math.ceil(cells / columns) * CELL };
    return { id: name, group: null, after, ...size };
  });
  function markOf({ id, depends_on }: TaskView): string {
    if (!pointed) return critical.has(id) ? "critical" : "";
    return id === pointed.id || pointed.depends_on.includes(id) || depends_on.includes(pointed.id) ? "" : "faint";
  }
  function draw(name: string) {
    const { all = [] } = stages.get(name) ?? {};
    const tally = tallyOf(all);
    return (
      <div class="stage" onPointerLeave={() => point(undefined)}>
        <a href={withQuery(boardLink(board.board, "tasks"), { stage: name })} title={name}>
          <b>{name}</b>
          <small>
            {numeral(tally.done)}/{numeral(Object.values(tally).reduce((a, b) => a + b))}
          </small>
        </a>
        <Progress tally={tally} />
        <Cells board={board.board} tasks={all.slice(0, MOST_CELLS.stage)} markOf={markOf} onPoint={point} />
      </div>
    );
  }
  function overlay({ boxes, isDownward }: Drawing) {
    const spots = new Map<string, Spot>();
    for (const [name, { left, top, width }] of boxes) {
      const columns = (width - PADDING) / CELL;
      for (const [at, { id }] of stages.get(name)?.all.slice(0, MOST_CELLS.stage).entries() ?? [])
        spots.set(id, [
          left + FIRST_CELL.x + (at % columns) * CELL,
          top + FIRST_CELL.y + Math.floor(at / columns) * CELL,
        ]);
    }
    const path = board.critical_path;
    const marked = pointed
      ? links.filter((link) => link.includes(pointed.id))
      : path.slice(1).map((id, at) => [path[at] ?? "", id] as const);
    return (
      <>
        <Threads kind="all" links={links} spots={spots} isDownward={isDownward} />
        <Threads kind={pointed ? "pointed" : "critical"} links={marked} spots={spots} isDownward={isDownward} />
      </>
    );
  }
  return (
    <Canvas pieces={pieces} draw={draw} overlay={overlay}>
      {pointed ? (
        <span>
          <b>{titleOf(pointed)}</b> · {lookOf(pointed)[0]} · shown with its dependencies and dependents
        </span>
      ) : (
        <>
          {critical.size > 0 && <span class="key critical">Critical path</span>}
          <span>Each square is a task, and each thread a dependency</span>
        </>
      )}
    </Canvas>
  );
}

interface CellsProps {
  readonly board: string;
  readonly tasks: readonly TaskView[];
  readonly markOf?: (task: TaskView) => string;
  readonly onPoint?: (task: TaskView) => void;
}

/** They are for the eye and the pointer. The keyboard and screen readers have the list of tasks. */
const Cells = ({ board, tasks, markOf, onPoint }: CellsProps) => (
  <div class="cells" aria-hidden="true">
    {tasks.map((task) => (
      // biome-ignore lint/a11y/useAnchorContent: see above
      <a
        key={task.id}
        class={`${lookOf(task)[1]} ${markOf?.(task) ?? ""}`}
        href={taskLink(board, task.id)}
        title={`${titleOf(task)}: ${lookOf(task)[0]}`}
        tabIndex={-1}
        onPointerEnter={() => onPoint?.(task)}
      />
    ))}
  </div>
);
