import { existsSync } from "node:fs";
import { tryLock } from "@aw/journal";
import { type Config, loadConfig } from "../config/config.ts";
import { InputError } from "../input/error.ts";
import { stopJob } from "../jobs/control.ts";
import { allJobs, jobFilesOf, readJob } from "../jobs/records.ts";
import { closeAttempt } from "../jobs/status.ts";
import { Engine } from "../loop/engine.ts";
import { type RequestOptions, sendRequest } from "../run/send-request.ts";
import { branchesOf } from "../stacks/branches.ts";
import type { Reading } from "../status/read.ts";
import { teamBoards } from "../status/teams.ts";
import { Ledger } from "../store/ledger.ts";
import type { Home } from "../store/places.ts";
import { rootOf } from "../teams/names.ts";
import { discardBoard, everyBoard, progressOf, runsOf, teamPlacesOf } from "./boards.ts";
import { discardConversations, discardJob } from "./jobs.ts";
import { isPinned, setPin } from "./pins.ts";
import { pathsOfRun } from "./run-paths.ts";
import { Sweep } from "./sweep.ts";
import type { Target } from "./target.ts";

/** Without `connect`, what a board has left at work on a fleet goes on. */
type Asker = Pick<RequestOptions, "by" | "connect">;

/** Removes the record that was named, pinned or not, after stopping its work. */
export async function removeTarget(home: Home, target: Target, asker: Asker): Promise<Sweep> {
  const sweep = new Sweep();
  if (target.kind === "board") await removeBoard(target.reading, loadConfig(home.configFile), asker, sweep);
  else if (target.kind === "run") removeRun(home, target.name, sweep);
  else {
    await removeJob(home, target.name, sweep);
    discardConversations(home, sweep);
  }
  return sweep;
}

/** Stops and removes the jobs of a lead session, but for the pinned ones. */
export async function removeSession(home: Home, session: string): Promise<Sweep> {
  const sweep = new Sweep();
  const ids = allJobs(home).flatMap(({ id, tags }) => (tags.lead_session_id === session ? id : []));
  if (ids.length === 0)
    throw new InputError("NOT_FOUND", `The session "${session}" has no jobs. "aw list" shows the sessions.`);
  await Promise.all(
    ids.map((name) =>
      isPinned(home, name) ? sweep.keep({ kind: "job", name }, "it is pinned") : removeJob(home, name, sweep),
    ),
  );
  discardConversations(home, sweep);
  return sweep;
}

async function removeJob(home: Home, id: string, sweep: Sweep): Promise<void> {
  // A retry may start between the stop and the lock.
  while (readJob(home, id)) {
    await stopJob(home, id);
    using lock = tryLock(jobFilesOf(home, id).lock);
    const job = lock && (await closeAttempt(home, id));
    if (job) discardJob(home, job, sweep);
  }
}

function removeRun(home: Home, run: string, sweep: Sweep): void {
  const board = everyBoard(home).find((places) => runsOf(progressOf(places)).includes(run));
  if (board) {
    const cure = `To remove it with the board, run in its repository: aw rm ${board.name}`;
    throw new InputError("REFUSED", `The board "${board.name}" needs the run ${run} to verify or resume. ${cure}`);
  }
  sweep.remove({ kind: "run", name: run }, pathsOfRun(home, run));
  setPin(home, run, false);
}

async function removeBoard(reading: Reading, config: Config, asker: Asker, sweep: Sweep): Promise<void> {
  const { project, places } = reading;
  const root = rootOf(places.name);
  if (root)
    throw new InputError("REFUSED", `A team's board is part of its root's evidence. To remove both: aw rm ${root}`);
  await sendRequest(places.name, { action: "stop" }, { project, config, ...asker });
  using lock = tryLock(places.lock);
  if (!lock)
    throw new InputError("BOARD_BUSY", `The board "${places.name}" was started again. Stop what runs it first.`);
  for (const board of [reading, ...teamBoards(reading).map(([, team]) => team)]) await saveWorktrees(board, config);
  const branches = [places, ...teamPlacesOf(places)].flatMap((places) => {
    const progress = existsSync(places.ledger) ? progressOf(places) : undefined;
    return progress ? branchesOf({ places, progress }) : [];
  });
  discardBoard(project, places, progressOf(places), sweep);
  for (const { name } of branches) sweep.keep({ kind: "branch", name }, "to use the name again, delete or rename it");
}

/** Ends what a dead engine left running, and puts the files of its runs under refs. */
async function saveWorktrees({ project, places }: Reading, config: Config): Promise<void> {
  await using ledger = await Ledger.open(places.ledger);
  if (ledger.history.engine?.ended) return;
  await using engine = await Engine.open({ project, config, places, ledger });
  await engine.takeOver(null);
}
