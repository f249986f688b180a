import { count } from "@aw/engine/display";
import type { LineComment } from "@aw/engine/views";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ShownRow } from "../../diff/highlight.ts";
import type { Answer } from "../../server/routes.ts";
import { Counts, DiffLine, FileHeading } from "../../shared/diff-lines.tsx";
import { DIFF_PAGE } from "../../shared/limits.ts";
import { ask, useData } from "../api.ts";
import { connection } from "../connection.ts";
import { isSubmit, useKeys } from "../parts/keys.ts";
import { Empty, once } from "../parts/notices.tsx";
import { Rows, useVirtual } from "../parts/virtual.tsx";
import { drafts, setDraft } from "./drafts.ts";

type Window = Answer<"GET /api/runs/:run/diff">;

interface DiffProps {
  readonly source: string;
  /** The run whose lines can be commented on. */
  readonly run?: string;
}

export function Diff(props: DiffProps) {
  return once(useData<Window>(props.source), (first) => {
    if (first.too_large) return <Empty title="This diff is over 32 MiB">"aw diff" prints all of it.</Empty>;
    return first.total === 0 ? <Empty title="No changes" /> : <Lines key={props.source} first={first} {...props} />;
  });
}

/** The rows of a diff by index, of which only the pages in `wanted` are asked for. */
function usePages(source: string, first: Window, wanted: number[]) {
  const [pages, setPages] = useState(() => new Map<number, ShownRow[] | Error>([[0, first.rows]]));
  const asked = useRef(new Set([0]));
  useEffect(() => {
    for (const page of wanted.filter((page) => !asked.current.has(page))) {
      asked.current.add(page);
      const keep = (value: ShownRow[] | Error) => setPages((known) => new Map(known).set(page, value));
      ask<Window>(`${source}${source.includes("?") ? "&" : "?"}from=${page * DIFF_PAGE}`).then(
        ({ rows }) => keep(rows),
        (error) => asked.current.delete(page) && keep(error),
      );
    }
  }, [wanted.join(), connection.use()]);
  return (index: number) => {
    const page = pages.get(Math.floor(index / DIFF_PAGE));
    return page instanceof Error ? page : page?.[index % DIFF_PAGE];
  };
}

function Lines({ source, run, first }: DiffProps & { first: Window }) {
  const { files, total } = first;
  const rows = useVirtual(total, 20);
  const inView = rows.list.getVirtualIndexes();
  const rowAt = usePages(source, first, [...new Set(inView.map((index) => Math.floor(index / DIFF_PAGE)))]);
  const comments = drafts.use()[run ?? ""] ?? {};
  const [editing, edit] = useState<number>();
  const top = rows.list.range?.startIndex ?? 0;

  const buttons = () => [...(rows.scroller.current?.querySelectorAll<HTMLElement>("button.numbers") ?? [])];
  const buttonAt = (index: number) =>
    buttons().find((button) => Number(button.closest<HTMLElement>("[data-index]")?.dataset.index) >= index);
  function step(by: number): void {
    const at = buttons().indexOf(document.activeElement as HTMLElement);
    buttons()[at + by]?.focus();
  }
  const [isWalking, setWalking] = useState(false);
  useKeys({
    v: () => (buttonAt(top) ?? rows.scroller.current)?.focus(),
    ...(isWalking && { ArrowDown: () => step(1), ArrowUp: () => step(-1) }),
  });

  function row(index: number) {
    const shown = rowAt(index);
    if (!shown || shown instanceof Error) return <div class="diff-hunk absent">{shown?.message}</div>;
    const file = files[shown.file];
    if (!file) return null;
    if (shown.kind === "file") return <FileHeading file={file} />;
    const code = shown.tokens.map(([text]) => text).join("");
    const about = { path: file.path, line: shown.new ?? shown.old ?? 0, removed: shown.kind === "remove", code };
    const write = (text: string) => run && setDraft(run, index, text.trim() ? { ...about, text } : undefined);
    function close(): void {
      edit(undefined);
      buttonAt(index)?.focus();
    }
    return (
      <>
        <DiffLine row={shown} onComment={run ? () => edit(index) : undefined} />
        {(editing === index || comments[index]) && (
          <Remark
            comment={comments[index]}
            isOpen={editing === index}
            write={write}
            close={close}
            open={() => edit(index)}
          />
        )}
      </>
    );
  }

  return (
    <div class="pane card" onFocusIn={({ target }) => setWalking(buttons().includes(target as HTMLElement))}>
      <div class="toolbar">
        <select
          aria-label="Go to a file"
          value={files.findLast((file) => file.row <= top)?.row}
          onChange={({ currentTarget }) => rows.list.scrollToIndex(Number(currentTarget.value), { align: "start" })}
        >
          {files.map(({ path, row }) => (
            <option key={row} value={row}>
              {path}
            </option>
          ))}
        </select>
        <span class="muted">{count(files.length, "file")}</span>
        <Counts files={files} />
        {run && <span class="muted end wide-only">Click a line's number to comment</span>}
      </div>
      <Rows of={rows} label="Diff" class="diff" row={row} />
    </div>
  );
}

interface RemarkProps {
  readonly comment: LineComment | undefined;
  readonly isOpen: boolean;
  readonly write: (text: string) => void;
  readonly open: () => void;
  readonly close: () => void;
}

/** Every key is saved as it is typed, since a row that scrolls out of view ceases to exist. */
function Remark({ comment, isOpen, write, open, close }: RemarkProps) {
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => field.current?.focus({ preventScroll: true }), [isOpen]);
  function discard(): void {
    write("");
    close();
  }
  return (
    <div class="remark">
      {isOpen ? (
        <textarea
          ref={field}
          rows={2}
          aria-label="Comment"
          placeholder="What should the next attempt do here?"
          defaultValue={comment?.text}
          onInput={({ currentTarget }) => write(currentTarget.value)}
          onKeyDown={(event) => (isSubmit(event) || event.key === "Escape") && close()}
        />
      ) : (
        <p>{comment?.text}</p>
      )}
      <div class="buttons">
        <small class="muted">Sent when you reject or retry</small>
        <button type="button" class="quiet" onClick={discard}>
          Discard
        </button>
        <button type="button" onClick={isOpen ? close : open}>
          {isOpen ? "Done" : "Edit"}
        </button>
      </div>
    </div>
  );
}
