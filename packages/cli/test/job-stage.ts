import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { makeProject, note, waitFor } from "@aw/testkit";
import { onTestFinished } from "vitest";

/** A project with two scripted agents: `echo` repeats its prompt, and `slow` does once its prompt's word is released. */
export function jobProject(options) {
  const project = makeProject(undefined, options);
  const scripted = (name, script) => project.agent(name, `SIGNALS=${project.signals}; ${script}`);
  scripted("echo", "cat");
  scripted("slow", `read -r word; echo "at $word"; ${note("$word $AW_ATTEMPT")}; ${waitFor("$word")}; cat`);

  const subagent = (agent, prompt, ...flags) =>
    project.json("subagent", "--agent", agent, "--prompt", prompt, ...flags);

  /** Starts a `slow` job in the background, labelled `word`, and waits until its agent is at work. */
  async function background(word, ...flags) {
    const job = await subagent("slow", word, "--background", "--label", word, ...flags);
    onTestFinished(() => (existsSync(`${job.dir}/receipt.json`) ? undefined : project.aw("stop", job.job_id)));
    await project.traced(`${word} 1`);
    return job;
  }

  const stored = (folder) => (existsSync(join(project.home, folder)) ? readdirSync(join(project.home, folder)) : []);
  return { ...project, scripted, subagent, background, stored };
}
