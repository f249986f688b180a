// A host's own dispatch loop. `work(task, brief)` does one task and returns its result, or throws.
export function createDispatcher(board, work, { slots = 4 } = {}) {
  const running = new Set();

  function brief(task) {
    const results = task.dependsOn.map((id) => `Result of #${id}: ${board.get(id).result?.slice(0, 2000) ?? "none"}`);
    const notes = task.comments.map(({ by, note }) => `Note from ${by}: ${note}`);
    return [task.subject, task.description, ...results, ...notes].filter(Boolean).join("\n");
  }

  async function run(task) {
    const report = await work(task, brief(task)).then(
      (result) => ({ result, failed: false }),
      (error) => ({ result: String(error), failed: true }),
    );
    // One write, so that no crash can fall between the report and the completion.
    await board.batch((tx) => {
      tx.completeWork(task.id, { attempt: task.attempt, ...report });
      tx.completeVerified();
    });
    await sweep();
  }

  async function sweep() {
    // Choosing and dispatching under one lock means that no two sweeps take the same task or the same slot.
    const started = await board.batch((tx) => {
      const free = Math.max(0, slots - tx.counts().running);
      const chosen = tx.dispatchable().slice(0, free);
      return chosen.map(({ id }) => tx.dispatch(id, `pid-${process.pid}`));
    });
    for (const task of started) {
      const job = run(task).finally(() => running.delete(job));
      running.add(job);
    }
  }

  async function settled() {
    while (running.size > 0) await Promise.all(running);
  }

  return { sweep, settled };
}
