import { Board, BoardError, type BoardLocation, type NewTask } from "@aw/board";
import { InputError } from "../input/error.ts";
import { isOpen } from "../plan/plan.ts";
import { boardNames, findBoard, readHistory } from "../status/read.ts";
import type { History } from "../store/history.ts";
import { noteLists } from "../store/moves.ts";
import { type Project, placesOf, slug } from "../store/places.ts";
import { FIRST_OPEN_LOG, taskLogOf } from "../store/task-log.ts";
import type { BoardTask, Payload, Tasks } from "../store/tasks.ts";
import { engineClaimOn } from "./engine-claim.ts";

const DEFAULT_BOARD = "tasks";

/** A board as a list that people and scripts share, with or without an engine. Any number of processes may use it at once. */
export class TaskList {
  readonly name: string;
  readonly #history: History;
  readonly #log: BoardLocation;

  /** With no name: the repository's only board, or else one called "tasks". */
  constructor(
    private readonly project: Project,
    name?: string,
  ) {
    this.name = name === undefined ? defaultName(project) : slug(name);
    if (!this.name) throw new InputError("INVALID_ARGUMENT", `"${name}" cannot name a board. Use a letter or a digit.`);
    const places = placesOf(project, this.name);
    this.#history = readHistory(places);
    const { progress } = this.#history;
    this.#log = progress ? taskLogOf(places, progress) : { dir: places.tasks, session: FIRST_OPEN_LOG };
  }

  /** Throws if there is no such board, so that a misspelt name does not pass for an empty list. */
  read(): Tasks {
    const names = boardNames(this.project);
    if (names.length === 0)
      throw new InputError("NOT_FOUND", 'This repository has no board. Start one: aw task add "SUBJECT"');
    if (!names.includes(this.name)) findBoard(this.project, this.name);
    return Board.read<Payload>(this.#log);
  }

  /** Opens the board for one change. A plan's board is changed through its file. */
  async change<T>(act: (board: Board<Payload>) => Promise<T>): Promise<T> {
    const source = this.#history.progress?.plan?.source;
    if (source && !isOpen(source)) {
      const owner = "file" in source ? source.file : "a prompt";
      throw new InputError(
        "REFUSED",
        `The board "${this.name}" comes from ${owner}. Edit that, or use another --board.`,
      );
    }
    if (!source) noteLists(this.project.location.commonDir, this.project.boardsFolder);
    await using board = await Board.open<Payload>(this.#log);
    return await act(board);
  }

  add(task: NewTask<Payload>): Promise<BoardTask> {
    const checks = [...(task.payload?.checks ?? []), ...(this.#history.progress?.plan?.settings.checks ?? [])];
    if (task.worker && task.verify === "checks" && checks.length === 0) {
      throw new InputError(
        "INVALID_ARGUMENT",
        "Neither this task nor its board has a check to verify it by. Add --check.",
      );
    }
    return this.change((board) => board.create({ ...task, hostCompletes: Boolean(task.worker) }));
  }

  /** `release` puts a claimed self-task back among the ready ones. */
  edit(
    id: string,
    edit: { subject?: string; description?: string; note?: string; release?: boolean; by: string },
  ): Promise<BoardTask> {
    const { subject, description, note, release, by } = edit;
    return this.change((board) =>
      board.batch((tx) => {
        let task = tx.update(id, { subject, description });
        if (note) task = tx.note(id, { by, note });
        if (!release) return task;
        if (task.worker || task.status !== "running")
          throw new BoardError("ILLEGAL_TRANSITION", `Task ${id} is not claimed.`, id);
        // The matrix has no shorter way back for a self-task.
        tx.transition(id, "verifying", { actor: "root" });
        return tx.transition(id, "pending", { actor: "root" });
      }),
    );
  }

  /** Claims a self-task: the one named, or else the first that is ready. Undefined if none is. */
  claim(id: string | undefined, owner: string): Promise<BoardTask | undefined> {
    return this.change((board) =>
      board.batch((tx) => {
        const chosen = id ?? tx.list({ status: "pending" }).find(({ worker, hold }) => !worker && !hold)?.id;
        return chosen === undefined ? undefined : tx.claim(unblocked(tx, chosen), owner);
      }),
    );
  }

  /** Completes a self-task that is `owner`'s, claiming it first if nobody has. */
  finish(id: string, owner: string, note?: string): Promise<BoardTask> {
    return this.change((board) =>
      board.batch((tx) => {
        const task = tx.get(id);
        if (task?.worker)
          throw new BoardError("ILLEGAL_TRANSITION", `Task ${id} has an agent. Use "aw approve ${id}".`, id);
        if (task?.status === "running" && task.owner !== null && task.owner !== owner) {
          const cure = `If that is you, add --owner ${task.owner}. To take it over: aw task update ${id} --release`;
          throw new BoardError("ALREADY_CLAIMED", `Task ${id} is claimed by ${task.owner}. ${cure}`, id);
        }
        if (task?.status === "pending") tx.claim(id, owner);
        unblocked(tx, id);
        return tx.transition(id, "completed", { actor: "root", note });
      }),
    );
  }

  /** Refuses a task that the engine is landing, and one that has landed, since its commit would stay behind. */
  remove(id: string): Promise<BoardTask> {
    const { progress } = this.#history;
    return this.change((board) =>
      board.batch((tx) => {
        const task = tx.get(id);
        const claim = task && progress && engineClaimOn(task, progress);
        if (claim) throw new BoardError("ILLEGAL_TRANSITION", claim, id);
        return tx.delete(id);
      }),
    );
  }
}

function defaultName(project: Project): string {
  const names = boardNames(project);
  if (names.length === 1 && names[0]) return names[0];
  if (names.length === 0 || names.includes(DEFAULT_BOARD)) return DEFAULT_BOARD;
  throw new InputError("AMBIGUOUS", `There are several boards: ${names.join(", ")}. Name one with --board.`);
}

function unblocked(tasks: Tasks, id: string): string {
  if (tasks.get(id)?.status !== "blocked") return id;
  throw new BoardError(
    "ILLEGAL_TRANSITION",
    `Task ${id} is blocked: it waits for ${tasks.unmetDeps(id).join(", ")}.`,
    id,
  );
}
