// The board's rules, written as plainly as possible and sharing no code with it: a list that is searched every time.

export function permits(task, to, actor) {
  const isRoot = actor === "root";
  const isOwn = isRoot === !task.worker;
  switch (`${task.status} ${to}`) {
    case "blocked pending":
      return !(isRoot && task.hostCompletes);
    case "pending running":
    case "running verifying":
      return isOwn;
    case "running completed":
      return isRoot && isOwn;
    case "running pending":
      return !isRoot && isOwn;
    case "verifying pending":
      return isRoot || isOwn;
    case "verifying completed": {
      if (isRoot) return !(task.hostCompletes && task.workerFailed);
      const isGood = task.verify === "auto" || (task.verify === "checks" && task.checks === "passed");
      return isOwn && !task.workerFailed && (isGood || task.approvedAttempt !== null);
    }
    default:
      return false;
  }
}

export class Refused extends Error {}

function need(condition) {
  if (!condition) throw new Refused();
}

export class Model {
  tasks = [];
  created = 0;

  get = (id) => this.tasks.find((task) => task.id === id);
  dependents = (id) => this.tasks.filter((task) => task.dependsOn.includes(id)).map((task) => task.id);
  unmetDeps = (id) => this.get(id).dependsOn.filter((other) => this.get(other).status !== "completed");
  dispatchable = () => this.tasks.filter((task) => task.status === "pending" && task.worker && !task.hold);

  batch(change) {
    const before = structuredClone({ tasks: this.tasks, created: this.created });
    try {
      change(this);
    } catch (error) {
      Object.assign(this, before);
      throw error;
    }
  }

  create({ subject, dependsOn, worker = null, verify, hostCompletes, payload }) {
    need(dependsOn.every(this.get) && (worker || (verify === "leader" && !hostCompletes)));
    const id = (++this.created).toString(36);
    const given = { id, subject, dependsOn: [...new Set(dependsOn)], worker, verify, hostCompletes, payload };
    const blank = { description: "", activeForm: "", result: null, comments: [], attempt: 0, hold: null };
    this.tasks.push({ ...given, ...blank, ...unstarted });
    this.get(id).status = this.unmetDeps(id).length > 0 ? "blocked" : "pending";
  }

  update(id, edit) {
    need(this.get(id) && (this.get(id).status !== "completed" || "payload" in edit));
    Object.assign(this.get(id), edit);
  }

  note(id, comment) {
    need(this.get(id));
    this.get(id).comments.push(comment);
  }

  dispatch(id, owner, actor = "system") {
    this.transition(id, "running", { actor });
    this.get(id).owner = owner;
  }

  claim(id, owner) {
    this.dispatch(id, owner, "root");
  }

  completeWork(id, { attempt, result, failed, checks = null }) {
    need(this.get(id)?.attempt === attempt);
    this.transition(id, "verifying", { actor: "system" });
    Object.assign(this.get(id), { result, workerFailed: failed, checks });
  }

  transition(id, to, { actor, note }) {
    const task = this.get(id);
    need(task && permits(task, to, actor) && !(to === "running" && task.hold));
    if (task.status === "blocked" && actor === "root") note = note ? `force-unblocked: ${note}` : "force-unblocked";
    if (note) this.note(id, { by: actor, note });
    if (to === "completed" && task.hostCompletes && actor === "root") {
      task.approvedAttempt = task.attempt;
      return;
    }
    task.status = to;
    if (to === "running") task.attempt++;
    if (to === "pending") Object.assign(task, unstarted);
    if (to === "completed") task.hold = null;
    for (const other of this.tasks) {
      if (other.status === "blocked" && this.unmetDeps(other.id).length === 0) other.status = "pending";
    }
  }

  markFailed(id, { attempt }) {
    const task = this.get(id);
    need(task?.attempt === attempt && task.status === "verifying" && task.hostCompletes);
    Object.assign(task, { workerFailed: true, approvedAttempt: null });
  }

  setHold(id, hold) {
    need(this.get(id) && !(hold && this.get(id).status === "completed"));
    this.get(id).hold = hold;
  }

  delete(id) {
    need(this.dependents(id).length === 0);
    this.supersede([id]);
  }

  supersede(ids) {
    need(ids.every(this.get));
    const retired = [...ids];
    for (const task of this.tasks) if (task.dependsOn.some((id) => retired.includes(id))) retired.push(task.id);
    need(retired.every((id) => this.get(id).status !== "running"));
    this.tasks = this.tasks.filter(({ id }) => !retired.includes(id));
  }

  resetLostRunning(alive) {
    const lost = this.tasks.filter((task) => task.status === "running" && task.worker && !alive(task));
    for (const { id } of lost) this.transition(id, "pending", { actor: "system", note: "worker lost; requeued" });
  }

  completeVerified() {
    const verified = this.tasks.filter((task) => !task.hostCompletes && permits(task, "completed", "system"));
    for (const { id } of verified) this.transition(id, "completed", { actor: "system" });
  }
}

const unstarted = { owner: null, workerFailed: false, checks: null, approvedAttempt: null };
