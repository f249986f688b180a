import { decidePermission } from "@aw/runner/live";
import type { Config } from "../config/config.ts";
import { InputError } from "../input/error.ts";
import { sendTo, taskTarget } from "../live/target.ts";
import { PaidWorkError } from "../loop/edits.ts";
import { reviewRun } from "../review/dispose.ts";
import { retryDutiesOf } from "../run/retry.ts";
import { type RequestOptions, sendRequest } from "../run/send-request.ts";
import { decidesGate, type FoundTask, findTask, landedCommitOf } from "../status/find-task.ts";
import { findBoard, type Reading } from "../status/read.ts";
import type { Request } from "../store/records.ts";

/** What a person says of one line of a diff. */
export interface LineComment {
  readonly path: string;
  readonly line: number;
  /** Whether the line was removed, so that its number is of the old file. */
  readonly removed: boolean;
  readonly code: string;
  readonly text: string;
}

/** What a person does on a board. `run` is the attempt that they were looking at. */
export interface Act {
  readonly action: "approve" | "reject" | "retry" | "stop" | "hold" | "steer" | "allow" | "deny" | "accept" | "decline";
  /** Only `stop` can do without, and then stops the board. */
  readonly task?: string;
  readonly run?: string | null;
  readonly note?: string;
  readonly comments?: readonly LineComment[];
  /** The permission request to allow or deny. */
  readonly request?: string;
}

export interface Actor extends Pick<RequestOptions, "project" | "by" | "signal" | "onEvent"> {
  readonly config: Config;
  /** The runner that the board was last run with, if that was not this machine. */
  readonly connect?: (board: string) => ReturnType<NonNullable<RequestOptions["connect"]>>;
}

/**
 * Does what the command of the same name does, and resolves when that would exit: a retry with no engine alive runs
 * here. The result is what the person should be told besides, if anything.
 */
export async function act(board: string, asked: Act, actor: Actor): Promise<string | undefined> {
  const { project, config, by, connect } = actor;
  const { action, task, run = null, request } = asked;
  const note = noteOf(asked);
  const found = task === undefined ? undefined : findTask(project, task, board);
  const reading = found?.reading ?? findBoard(project, board);
  const send = async (asks: Request, runRetried?: boolean) =>
    void (await sendRequest(reading.places.name, asks, {
      ...actor,
      runRetried,
      connect: connect && (() => connect(reading.places.name)),
    }));
  if (!found) {
    if (action === "stop") return send({ action });
    throw new InputError("INVALID_ARGUMENT", `Name the task to ${action}.`);
  }
  const seen = () => {
    if (found.attempt?.run === run) return taskTarget(found);
    throw new InputError("REFUSED", `That is not the latest attempt of "${found.name}". Look at the latest first.`);
  };
  switch (action) {
    case "approve":
    case "reject":
      return send({ action, task: found.name, run, note });
    case "retry": {
      const { runRetried, runsScript, notice } = retryDutiesOf(reading, config);
      await send({ action, task: found.name, note }, runRetried);
      return runsScript ? continueScript(reading, actor) : notice;
    }
    case "stop":
    case "hold":
      return send({ action: "stop", task: found.name, ...(action === "hold" && { hold: true }) });
    case "steer": {
      const { state, reason } = await sendTo(seen(), { kind: "steer", content: note ?? "" }, by);
      if (state === "queued" || state === "delivered" || state === "applied") return undefined;
      throw new InputError("REFUSED", `The message was not delivered: ${reason ?? state}`);
    }
    case "allow":
    case "deny":
      return void (await decidePermission(seen().folder.dir, request, { decision: action, by, note }));
    case "accept":
    case "decline":
      await review(found, { dir: seen().folder.dir, action, reason: note });
      return decidesGate(found) ? send({ action: "reviewed", task: found.name }) : undefined;
  }
}

async function continueScript({ places, plan: { source } }: Reading, actor: Actor) {
  if (!("file" in source)) return undefined;
  const { project, config, connect, signal, onEvent } = actor;
  const { planOfScript, runScript } = await import("../script/index.ts");
  const planned = planOfScript({ file: source.file, name: source.script?.name }, project, config);
  await using runner = await connect?.(places.name);
  try {
    await runScript(planned, { project, runner, signal, onEvent });
    return undefined;
  } catch (error) {
    if (!(error instanceof PaidWorkError)) throw error;
    return 'It is queued. The script was edited so that agents would redo work, and only "aw run" can allow that.';
  }
}

async function review(found: FoundTask, said: { dir: string; action: "accept" | "decline"; reason?: string }) {
  const { project } = found.reading;
  const desk = { ...project, cwd: project.location.root };
  const reviewed = await reviewRun(desk, { ...said, landed: landedCommitOf(found) });
  if ("disposition" in reviewed) return undefined;
  const faults = reviewed.faults.map(({ file, problem }) => `${file} ${problem}`);
  throw new InputError("REFUSED", `Nothing was recorded, because the run does not verify: ${faults.join("; ")}`);
}

/** The note and the comments as the next attempt reads them. Each quotes its line, since it starts from a clean tree. */
function noteOf({ note = "", comments = [] }: Act): string | undefined {
  const remarks = comments.map(
    ({ path, line, removed, code, text }) =>
      `On ${path}:${line}${removed ? ", which you removed" : ""}:\n> ${code}\n\n${text}`,
  );
  return [note.trim(), ...remarks].filter(Boolean).join("\n\n") || undefined;
}
