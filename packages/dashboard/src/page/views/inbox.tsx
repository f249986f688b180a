import { numeral } from "@aw/engine/display";
import type { TaskView } from "@aw/engine/views";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { BoardSummary } from "../../server/boards.ts";
import { Mark } from "../../shared/marks.tsx";
import { lookOf } from "../../shared/phases.ts";
import { here, replace, withQuery } from "../address.ts";
import { Item } from "../board/now.tsx";
import { Icon } from "../parts/icon.tsx";
import { useKeys } from "../parts/keys.ts";
import { Empty, once } from "../parts/notices.tsx";
import { Rows, useVirtual } from "../parts/virtual.tsx";
import type { Overview, Setting } from "../routes.tsx";
import { BoardTrouble } from "./board.tsx";
import { TaskPage } from "./task.tsx";

const LISTS = [
  { name: undefined, key: "inbox", label: "Waiting", empty: "Nothing waits for you" },
  { name: "landed", key: "undecided", label: "To accept", empty: "Every agent's commit has your decision" },
] as const;

/** A task, or the trouble of a board as a whole. */
interface Entry {
  readonly board: string;
  readonly task?: TaskView;
  readonly trouble?: string;
}

export function entriesOf(summary: BoardSummary, list: (typeof LISTS)[number]["key"]): Entry[] {
  const { board, trouble } = summary;
  return [
    ...(list === "inbox" && trouble ? [{ board, trouble }] : []),
    ...summary[list].map((task) => ({ board, task })),
  ];
}

export const Inbox = ({ overview, query }: Setting) => once(overview, (data) => <Desk overview={data} query={query} />);

function Desk({ overview, query }: Pick<Setting, "query"> & { overview: Overview }) {
  const list = LISTS.find(({ name }) => name === query.list) ?? LISTS[0];
  // An agent that is kept waiting comes first. Otherwise the order must hold still while boards are active.
  const items = overview.boards
    .toSorted((a, b) => a.board.localeCompare(b.board))
    .flatMap((summary) => entriesOf(summary, list.key))
    .sort((a, b) => rankOf(a) - rankOf(b));
  const rows = useVirtual(items.length, 58);
  const found = items.findIndex(({ board, task }) => board === query.board && task?.id === query.task);
  const lastPlace = useRef(0);
  // When the one on the screen is dealt with, the next takes its place.
  const place = found >= 0 ? found : Math.min(lastPlace.current, items.length - 1);
  lastPlace.current = Math.max(0, place);
  const current = items[place];
  const linkTo = (item: typeof current, open?: string) =>
    withQuery("#/inbox", { list: list.name, board: item?.board, task: item?.task?.id, open });
  const move = (by: number) => items[place + by] && replace(linkTo(items[place + by], query.open));

  useLayoutEffect(() => {
    if (found < 0) replace(linkTo(current, current && query.open));
    if (current) rows.list.scrollToIndex(place);
  }, [found, current?.board, current?.task?.id]);
  useKeys({ j: () => move(1), k: () => move(-1) });

  function row(index: number) {
    const item = items[index];
    if (!item) return null;
    const [href, isCurrent] = [linkTo(item, "1"), index === place];
    if (item.task) return <Item task={item.task} aside={item.board} href={href} isCurrent={isCurrent} />;
    return (
      <a class="item" href={href} aria-current={isCurrent ? "true" : undefined}>
        <Mark tone="failed" />
        <b>{item.board}</b>
        <span class="muted">board</span>
        <small>{item.trouble}</small>
      </a>
    );
  }

  return (
    <div class={`inbox ${query.open && current ? "open" : ""}`}>
      <aside aria-label="Inbox">
        <nav class="toolbar chips" aria-label="Lists">
          {LISTS.map(({ name, key, label }) => (
            <a
              key={key}
              href={withQuery("#/inbox", { list: name })}
              aria-current={key === list.key ? "true" : undefined}
            >
              {label}
              <span class="count">
                {numeral(overview.boards.reduce((sum, board) => sum + entriesOf(board, key).length, 0))}
              </span>
            </a>
          ))}
          <span class="end wide-only" aria-hidden="true">
            <kbd>j</kbd> <kbd>k</kbd>
          </span>
        </nav>
        {current ? <Rows of={rows} label={list.label} row={row} /> : <Empty title={list.empty} icon="check" />}
      </aside>
      {current && (
        <div class="reading">
          <a class="back" href={here({ open: undefined })}>
            <Icon name="back" /> Inbox
          </a>
          {current.task ? (
            <TaskPage name={current.board} id={current.task.id} query={query} />
          ) : (
            <BoardTrouble name={current.board} />
          )}
        </div>
      )}
    </div>
  );
}

const rankOf = ({ task }: Entry) => (!task ? 1 : task.live ? 0 : lookOf(task)[1] === "needs" ? 2 : 3);
