import { basename, dirname } from "node:path";
import { readOpening } from "@aw/runner/live";
import { type Pane, type Session, Tmux, type TmuxError } from "@aw/tmux";
import type { BoardEvent } from "../run/run-plan.ts";
import { type Project, placesOf } from "../store/places.ts";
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

const MEND_MS = 2000;

interface Shown {
  readonly title: string;
  /** A team's name, or else the board's. */
  readonly window: string;
  pane?: Pane;
}

/**
 * Keeps a session with the board's events, a window for each team, and a pane for each live task, as `onEvent` is told
 * of them. The panes run `aw`, which is given as an argv, and only follow logs: whatever becomes of them, the work goes
 * on, and they are made again.
 */
export function showPanes(project: Project, board: string, aw: readonly string[], onFault: (error: Error) => void) {
  const session = boardSession(project, board);
  const live = new Map<string, Shown>();
  let events: Pane | undefined;
  let mending: NodeJS.Timeout | undefined;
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
    for (const shown of live.values()) shown.pane = undefined;
    events = await session.start(following());
    await events.setTitle(board);
    for (const run of live.keys()) await add(run);
  }

  async function add(run: string): Promise<void> {
    const shown = live.get(run);
    if (!shown || shown.pane) return;
    const { window, title } = shown;
    const beside =
      window === board ? events : [...live.values()].findLast((other) => other.window === window && other.pane)?.pane;
    // Splitting fails once the window is full, or when the pane has gone.
    const split = await beside?.split(following(run)).catch(() => undefined);
    shown.pane = split ?? (await session.addWindow(window, following(run)));
    await shown.pane.setTitle(title);
  }

  async function mend(): Promise<void> {
    if ((await session.panes()).length === 0) await start();
  }

  async function remove(run: string): Promise<void> {
    const pane = live.get(run)?.pane;
    live.delete(run);
    await pane?.kill();
  }

  return {
    onEvent(event: BoardEvent): void {
      if (event.type === "ready") {
        then(start);
        mending = setInterval(() => then(mend), MEND_MS).unref();
      } else if (event.type === "dispatched" && mending && !event.isTeam) {
        live.set(event.run, { title: event.task, window: event.team ?? board });
        then(() => add(event.run));
      } else if (event.type === "sealed" || event.type === "withdrawn") then(() => remove(event.run));
    },
    async [Symbol.asyncDispose](): Promise<void> {
      clearInterval(mending);
      if (mending) then(() => session.kill());
      await queue;
    },
  };
}
