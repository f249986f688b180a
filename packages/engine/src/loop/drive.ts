import { Board } from "@aw/board";
import { localRunner, newId } from "@aw/runner";
import { hasUncommittedChanges, together } from "@aw/worktree";
import { moveBoard } from "../base/move.ts";
import { findStart, ownFiles } from "../base/start.ts";
import { estimator } from "../decide/durations.ts";
import { currentAttempt, isSettled } from "../decide/next-step.ts";
import { selection } from "../decide/only.ts";
import { firstTasks } from "../decide/pilot.ts";
import { isSame } from "../decide/plan-changes.ts";
import { charterOf, isOpen, listsTasks, type Plan, scriptOf } from "../plan/plan.ts";
import type { Ending, RunOptions } from "../run/run-plan.ts";
import type { Entry } from "../store/records.ts";
import { FIRST_OPEN_LOG, taskLogOf } from "../store/task-log.ts";
import { agentNamesOf, type Payload, specOf } from "../store/tasks.ts";
import { noteSurroundings } from "../suites/surroundings.ts";
import { isOwnFailure } from "../trials/trial.ts";
import { requeue } from "./advance.ts";
import { keepCompleted, requireConsent } from "./edits.ts";
import { Engine, type Seat, type Shift } from "./engine.ts";
import { announceGates } from "./gates.ts";
import { requireFleet, stopOutdated } from "./in-flight.ts";
import { preflight } from "./preflight.ts";
import { refuseLostSandbox, sandboxOnOffer } from "./sandboxing.ts";
import { applyPlan } from "./supersede.ts";

/** Who plans on the board while the engine runs, if anyone does. */
export type Company = Partial<Pick<Shift, "companion" | "admits" | "startsAfter">>;

/** With the engine lock held: opens the plan's board, or brings it up to date with the plan, and runs it. */
export async function drive(plan: Plan, options: RunOptions, seat: Seat, company: Company = {}): Promise<Ending> {
  const { fresh = false, concurrency = plan.settings.concurrency, signal, onEvent } = options;
  const { project, config, places, ledger } = seat;
  const { history } = ledger;
  const earlier = fresh ? undefined : history.progress;
  const isSelected = selection(plan.tasks, options.only);
  requireFleet(places, earlier, seat.runner ?? localRunner);
  await requireConsent(plan, seat, earlier, options.onEdit);
  // On a draft nothing runs, and no branch is made.
  const isDraft = charterOf(plan.source)?.isDraft;
  const { evaluating } = plan.settings;
  await using engine = await Engine.open(
    { ...seat, onNews: onEvent, onTeamEvent: onEvent },
    { keepsBranch: !isDraft && !evaluating },
  );
  const start = await findStart(plan, options, engine.repository, earlier);
  const isOnHead = start.footing.ref === "HEAD" && !start.footing.isWorkingTree;
  const [, sandbox, isDirty] = await together([
    preflight({ ...seat, plan, fresh }, engine.repository, history, start.commit),
    sandboxOnOffer(seat, plan.source, plan.tasks, earlier),
    !earlier && isOnHead && hasUncommittedChanges(project.location, project.env, ownFiles(plan, project.location.root)),
  ]);
  if (!sandbox && !seat.runner?.fleet) refuseLostSandbox(seat, earlier);
  const id = newId();
  const session = isOpen(plan.source) && !fresh ? FIRST_OPEN_LOG : id;
  const log = earlier ? taskLogOf(places, earlier) : { dir: places.tasks, session };
  if (isDirty) onEvent?.({ type: "dirty-checkout" });
  if (
    !sandbox &&
    !seat.runner?.fleet &&
    agentNamesOf(plan.tasks).some((name) => config.agents[name]?.sandbox !== "off")
  ) {
    onEvent?.({ type: "unsandboxed" });
  }

  const host = await engine.takeOver(plan.digest, { fresh });
  if (!history.progress && !evaluating) await engine.adoptBranch(id);
  await using board = await Board.open<Payload>(log);
  const update = async () => (!listsTasks(plan.source) ? [] : await applyPlan(board, plan.tasks));
  if (!earlier) {
    await update();
    const where = { base: start.commit.id, footing: start.footing, repository: project.location.commonDir };
    await ledger.append([{ type: "opened", board: id, log: log.session, ...where }, planned(plan)]);
  }
  const { progress } = history;
  if (!progress?.plan) throw new Error("The board was not opened.");
  const settings = options.fixesChecks ? { ...plan.settings, fixesChecks: true } : plan.settings;
  const context = await engine.resume({ host, board, progress, settings, sandbox });
  if (options.onEdit === "keep-completed") await keepCompleted(context, plan);
  if (listsTasks(plan.source)) await stopOutdated(context, plan.tasks);
  const superseded = earlier ? await update() : [];
  await ledger.append(superseded);
  await noteSurroundings(context);
  await moveBoard(context, start, signal);
  const isOnRecord = progress.plan.digest === plan.digest && isSame(progress.plan.source, plan.source);
  if (!isOnRecord) await ledger.append(planned(plan));
  const hasWork = scriptOf(plan.source) || board.list().some((task) => !isSettled(task, progress));
  const unseen = earlier && hasWork ? await engine.repository.distance(progress.tip, start.committed) : 0;
  if (unseen > 0) onEvent?.({ type: "behind-head", ref: start.footing.ref, commits: unseen });

  // Where someone is planning, what becomes of a failure is theirs to say.
  const failed = company.companion
    ? []
    : board
        .list({ status: "verifying" })
        .filter(
          (task) =>
            task.workerFailed &&
            !progress.picks.isPassedOver(task.id) &&
            isSelected(specOf(task)) &&
            !(evaluating && isOwnFailure(currentAttempt(task, progress))),
        );
  await Promise.all(failed.map((task) => requeue(context, task, "rerun")));
  onEvent?.({ type: "ready" });
  await announceGates(context);
  const isInPilot = firstTasks(options.limit);
  return await engine.work(context, {
    concurrency,
    admits: (task) => !isDraft && (company.admits?.(task) ?? true) && isSelected(specOf(task)) && isInPilot(task),
    signal,
    startsAfter: company.startsAfter,
    companion: company.companion,
    // One at a time, every order takes as long.
    durationOf: concurrency > 1 ? estimator(history, options.durations) : undefined,
  });
}

function planned({ source, digest, settings, tasks }: Plan): Entry {
  return { type: "planned", source, digest, settings, order: tasks.map(({ name }) => name) };
}
