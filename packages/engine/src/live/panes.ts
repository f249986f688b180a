import { basename, dirname } from "node:path";
import { readOpening } from "@aw/runner/live";
import { type Pane, type Session, Tmux, type TmuxError } from "@aw/tmux";
import type { Notice } from "../run-plan.ts";
import { type Project, placesOf } from "../store/places.ts";
import type { LedgerRecord } from "../store/records.ts";
import { type RunTarget, untilBegun } from "./target.ts";
import { tmuxServerOf } from "./tmux-server.ts";

/** The session in which a run lives, if it is interactive and at work. */
export async function terminalOf(target: RunTarget): Promise<Session | undefined> {
  await untilBegun(target);
  const terminal = readOpening(target.folder.dir)?.terminal;
  return terminal ? new Tmux({ socket: terminal.socket }).session(terminal.session) : undefined;
}

/** The session that shows a board. It exists only while {@link showPanes} keeps it. */
export function boardSession(project: Project, board: string): Session {
  const repository = basename(dirname(placesOf(project, board).dir));
  return new Tmux(tmuxServerOf(project, project.env)).session(`${board} in ${repository}`);
}

/**
 * Keeps a session with the board's events and a pane for each live task, as `onEvent` is told of them. The panes run
 * `aw`, which is given as an argv, and only follow logs: whatever becomes of them, the work goes on.
 */
export function showPanes(project: Project, board: string, aw: readonly string[], onFault: (error: Error) => void) {
  const session = boardSession(project, board);
  const panes = new Map<string, Pane>();
  let last: Pane | undefined;
  let isOurs = false;
  let queue: Promise<unknown> = Promise.resolve();
  const then = (step: () => Promise<unknown>) => {
    queue = queue.then(step).catch((error: TmuxError) => error.code === "TMUX_GONE" || onFault(error));
  };
  const following = (...what: string[]) => ({
    argv: [...aw, "logs", "--follow", "--board", board, ...what],
    cwd: project.location.root,
    env: { AW_HOME: project.stateDir },
  });

  async function start(): Promise<void> {
    await session.kill();
    last = await session.start(following());
    await last.setTitle(board);
  }

  async function add(run: string, task: string): Promise<void> {
    // Splitting fails once the window is full, or when the pane has gone.
    const pane = await last?.split(following(run)).catch(() => session.addWindow(board, following(run)));
    if (!pane) return;
    panes.set(run, pane);
    await pane.setTitle(task);
  }

  return {
    onEvent(event: LedgerRecord | Notice): void {
      if (event.type === "ready") {
        isOurs = true;
        then(start);
      } else if (event.type === "dispatched" && isOurs) then(() => add(event.run, event.task));
      else if (event.type === "sealed" || event.type === "withdrawn") then(async () => panes.get(event.run)?.kill());
    },
    async [Symbol.asyncDispose](): Promise<void> {
      if (isOurs) then(() => session.kill());
      await queue;
    },
  };
}
