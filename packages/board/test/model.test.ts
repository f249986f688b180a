import { existsSync } from "node:fs";
import { Board, BoardError, STATUSES } from "@aw/board";
import { campaign, seeded } from "@aw/testkit";
import { expect, test } from "vitest";
import { idsOf, logOf, newLocation, open, worker } from "./boards.ts";
import { Model, Refused } from "./model.ts";

/** A random call. Most aim at a task that could accept them, so that tasks get through their whole life. */
function randomCall({ int, pick }, model) {
  const any = () => (int(model.created + 1) + 1).toString(36);
  const among = (status) => (int(8) > 0 && pick(model.tasks.filter((task) => task.status === status))?.id) || any();
  const some = (most) => Array.from({ length: int(most + 1) }, () => among(pick(STATUSES)));
  const attemptOf = (id) => (int(8) > 0 ? (model.get(id)?.attempt ?? 0) : int(3));
  const by = () => ({ actor: pick(["root", "system"]), note: pick([undefined, "why"]) });
  const policy = () => ({ verify: pick(["leader", "auto", "checks"]), hostCompletes: int(3) === 0 });
  const kind = () =>
    int(4) > 0 ? { worker: int(20) ? worker : undefined, ...policy() } : { verify: "leader", hostCompletes: false };
  const [running, verifying] = [among("running"), among("verifying")];
  const report = {
    attempt: attemptOf(running),
    result: "größe",
    failed: int(5) === 0,
    checks: pick([undefined, "passed", "failed"]),
  };
  const common = [
    ["create", { subject: `Task ${int(99)}`, dependsOn: some(2), payload: { n: int(9) }, ...kind() }],
    ["dispatch", among("pending"), "w"],
    ["completeWork", running, report],
    ["transition", verifying, "completed", by()],
    ["transition", among(pick(STATUSES)), pick(STATUSES), by()],
  ];
  const rare = [
    ["claim", among("pending"), "me"],
    ["transition", among("blocked"), "pending", by()],
    ["transition", running, "completed", by()],
    // Long enough that the log soon earns a snapshot.
    ["update", any(), { description: "日本語".repeat(int(9000)) }],
    ["update", any(), { payload: [int(9)] }],
    ["note", any(), { by: "me", note: "noted" }],
    ["markFailed", verifying, { attempt: attemptOf(verifying) }],
    ["setHold", any(), pick([null, null, { by: "me", reason: "wait" }])],
    ["delete", any()],
    ["supersede", some(1)],
    ["resetLostRunning", ({ id }) => id < "i"],
    ["completeVerified"],
  ];
  return pick(int(3) > 0 ? common : rare);
}

const perform = (target, [method, ...args]) => target[method](...args);

function randomStep(random, model) {
  if (random.int(6) > 0) return randomCall(random, model);
  const calls = Array.from({ length: 1 + random.int(3) }, () => randomCall(random, model));
  return ["batch", (tx) => calls.map((call) => perform(tx, call))];
}

async function isAccepted(target, step, Refusal) {
  try {
    await perform(target, step);
    return true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

const timeless = ({ createdAt: _created, updatedAt: _updated, comments, ...task }) => ({
  ...task,
  comments: comments.map(({ by, note }) => ({ by, note })),
});

function expectAgreement(view, model) {
  expect(view.list().map(timeless)).toEqual(model.tasks);
  const withStatus = (status) => model.tasks.filter((task) => task.status === status);
  const edges = (source) => model.tasks.map(({ id }) => [source.dependents(id), source.unmetDeps(id)]);
  expect(edges(view)).toEqual(edges(model));
  expect(idsOf(view.dispatchable())).toEqual(idsOf(model.dispatchable()));
  for (const status of STATUSES) {
    expect(idsOf(view.list({ status }))).toEqual(idsOf(withStatus(status)));
    expect(view.counts()[status]).toBe(withStatus(status).length);
  }
}

const seeds = Array.from({ length: campaign(8, 300) }, (_, index) => index + 1);

test.for(seeds)("two writers that reopen at random agree with a naive model (seed %i)", async (seed) => {
  const [random, model, location] = [seeded(seed), new Model(), newLocation()];
  const boards = [await open(location), await open(location)];
  for (let round = 0; round < 400; round++) {
    const which = random.int(2);
    if (random.int(10) === 0) {
      if (random.int(3) > 0) await boards[which].close();
      boards[which] = await open(location);
    }
    const steps = Array.from({ length: 1 + random.int(3) }, () => randomStep(random, model));
    const outcomes = (target, Refusal) => Promise.all(steps.map((step) => isAccepted(target, step, Refusal)));
    expect(await outcomes(boards[which], BoardError), JSON.stringify(steps.map(([method]) => method))).toEqual(
      await outcomes(model, Refused),
    );
    // Not every round, because reading everything would leave no task still packed in the snapshot.
    if (random.int(8) === 0) expectAgreement(boards[which], model);
  }
  expectAgreement(Board.read(location), model);
  expect(existsSync(`${logOf(location)}.snapshot`)).toBe(true);
  expect(model.tasks.some(({ status }) => status === "completed")).toBe(true);
});
