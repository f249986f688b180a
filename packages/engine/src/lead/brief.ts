/** What a lead is told besides its goal. */
export function leadBrief(goal: string, isDraft: boolean): string {
  const carryOut = `3. Call wf_task_wait. It returns when you are needed, so never poll.
4. Judge each result that needs a verdict with wf_task_verify. When you reject one, say what to do instead.
5. When the board has settled and the goal is met, or cannot be, finish with a short account of what landed.`;
  const onlyPlan = `3. Finish with a short account of the plan. Nothing runs now: a person will read the plan first.`;
  return `${goal}

## Your part

You lead a team of coding agents towards the goal above. You plan and judge; they write the code. Your folder is a \
copy of the repository for reading, and nothing that you change in it is kept.

1. Read enough of the code to split the goal well, and see with wf_task_list what is on the board already.
2. Add tasks with wf_task_create, each with a worker. A worker sees only its task, so make each description whole. \
Keep tasks that edit the same lines in order with depends_on, and leave the rest free to run at once. Where checks \
can judge a task, use verify "checks".
${isDraft ? onlyPlan : carryOut}`;
}
