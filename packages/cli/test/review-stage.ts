import { readdirSync } from "node:fs";
import { join } from "node:path";
import { makeProject } from "@aw/testkit";

/** A project in which `starter@example.com` has run `tasks`. By default, each writes a file of its own name. */
export async function ranProject(tasks = [{ id: "a" }], plan = {}, project = makeProject()) {
  const become = (name) => project.git("config", "user.email", `${name}@example.com`);
  become("starter");
  const filled = tasks.map((task) =>
    task.gate || task.prompt ? task : { run: `echo ${task.id} > ${task.id}`, ...task },
  );
  const result = await project.run({ ...plan, tasks: filled });
  const boards = join(project.home, "boards");
  return {
    ...project,
    become,
    result,
    runOf: (id) => result.task(id).runs.at(-1),
    boardDir: join(boards, readdirSync(boards)[0], "plan"),
  };
}
