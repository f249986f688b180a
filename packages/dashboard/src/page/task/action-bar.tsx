import { count } from "@aw/engine/display";
import type { Act, BoardView, TaskView } from "@aw/engine/views";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { titleOf } from "../../shared/words.ts";
import { path } from "../address.ts";
import { ask } from "../api.ts";
import { Dialog } from "../parts/dialog.tsx";
import { isSubmit, useKeys } from "../parts/keys.ts";
import { toast } from "../parts/notices.tsx";
import { ACTIONS, offeredFor } from "./actions.ts";
import { discardDrafts, drafts } from "./drafts.ts";

/** What has only just replaced something else on the screen cannot have been read, so it takes no verdict yet. */
const GLANCE_MS = 400;

/** Throws the engine's refusal. */
export async function perform(board: string, act: Act, done: string): Promise<void> {
  const { notice } = await ask<{ notice: string | null }>(path`/boards/${board}/acts`, act);
  toast(notice ?? done, notice !== null);
  if (act.comments && act.run) discardDrafts(act.run);
}

interface BarProps {
  readonly board: BoardView;
  readonly task: TaskView;
  /** The attempt on the screen, so that a verdict is never taken to be of a newer one. */
  readonly run: string | null;
  /** Away from the task's own page: the one action to offer, which then names the task. */
  readonly only?: Act["action"];
}

export function ActionBar({ board, task, run, only }: BarProps) {
  const [pending, setPending] = useState<Act>();
  const [isBusy, setBusy] = useState(false);
  const [isFresh, setFresh] = useState(true);
  const request = task.live?.permissions[0]?.request;
  const comments = Object.values(drafts.use()[run ?? ""] ?? {});
  const offered = offeredFor(task, board).filter(([name]) => !only || name === only);
  const send = (act: Act) => perform(board.board, act, `${ACTIONS[act.action].done} ${titleOf(task)}`);

  useLayoutEffect(() => {
    setFresh(true);
    const timer = setTimeout(() => setFresh(false), GLANCE_MS);
    return () => clearTimeout(timer);
  }, [task.id, run, request]);

  const isOff = (action: Act["action"]) => isBusy || (isFresh && !ACTIONS[action].explain);

  function begin(action: Act["action"]) {
    const { explain, takesComments } = ACTIONS[action];
    const act = { action, task: task.id, run, request, ...(takesComments && { comments }) };
    if (isOff(action)) return;
    if (explain) return setPending(act);
    setBusy(true);
    void send(act)
      .catch((error) => toast(error.message, true))
      .finally(() => setBusy(false));
  }

  useKeys(Object.fromEntries(offered.map(([name, { key }]) => [key, () => begin(name)])));
  return (
    <div class="buttons">
      {offered.map(([name, { label, key, isPrimary, takesComments }]) => (
        <button
          key={name}
          type="button"
          class={only || isPrimary?.(task) ? "primary" : ""}
          aria-disabled={isOff(name)}
          aria-keyshortcuts={key}
          onClick={() => begin(name)}
        >
          {only ? `${label} ${titleOf(task)}` : label}
          {takesComments && comments.length > 0 && ` with ${count(comments.length, "comment")}`}
          <span aria-hidden="true">
            <kbd>{key}</kbd>
          </span>
        </button>
      ))}
      {pending && (
        <Confirm
          title={`${ACTIONS[pending.action].label} ${titleOf(task)}`}
          text={ACTIONS[pending.action].explain?.(task) ?? ""}
          act={pending}
          send={send}
          onClose={() => setPending(undefined)}
        />
      )}
    </div>
  );
}

interface ConfirmProps {
  readonly title: string;
  readonly text: string;
  readonly act: Act;
  readonly send: (act: Act) => Promise<void>;
  readonly onClose: () => void;
}

/** It stays open on a refusal, so that the note is not lost. */
export function Confirm({ title, text, act, send, onClose }: ConfirmProps) {
  const { label, note } = ACTIONS[act.action];
  const field = useRef<HTMLTextAreaElement>(null);
  const [state, setState] = useState<"open" | "sending" | Error>("open");
  function submit(event: Event): void {
    event.preventDefault();
    if (state === "sending") return;
    setState("sending");
    send({ ...act, note: field.current?.value }).then(onClose, setState);
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <form onSubmit={submit} onKeyDown={(event) => isSubmit(event) && event.currentTarget.requestSubmit()}>
        <p class="muted">{text}</p>
        {note && (
          <textarea
            ref={field}
            rows={4}
            aria-label="Note"
            required={note === "required"}
            placeholder={note === "required" ? "Your message" : "A note (optional)"}
          />
        )}
        {act.comments?.map(({ path, line, text }) => (
          <p class="sent-comment">
            <code>
              {path}:{line}
            </code>
            {text}
          </p>
        ))}
        {state instanceof Error && (
          <p class="callout failed" role="alert">
            {state.message}
          </p>
        )}
        <div class="buttons">
          <button type="submit" class="primary" aria-disabled={state === "sending"}>
            {label}
            <span aria-hidden="true">
              <kbd>Ctrl ↵</kbd>
            </span>
          </button>
          <button type="button" onClick={onClose}>
            Cancel
          </button>
        </div>
      </form>
    </Dialog>
  );
}
