import { lstatSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Where each agent looks for skills in a repository. */
const PLACES = { claude: ".claude/skills", codex: ".agents/skills" };

const SKILL = `---
name: aw
description: Run several coding tasks in parallel with the aw command, each checked and landed on a branch. Use when work splits into independent or dependent tasks, or when asked about an aw plan, board or run.
---

# aw

aw gives each task of a plan to an agent or a command in its own git worktree, runs the checks itself, and lands each result as a commit on the branch \`aw/NAME\`. Work starts from HEAD, so uncommitted changes are not seen. If \`AW_RUN_ID\` is set you are one of its tasks: do the work yourself, and start no plan.

1. Write a plan. \`aw plan schema\` has every key.

\`\`\`yaml
# plan.yaml
checks: [node --test]
tasks:
  - id: exporter
    prompt: Add a CSV exporter, with tests.
    scope: [src/**, test/**]
  - id: docs
    prompt: Describe the exporter in README.md.
    depends_on: [exporter]
\`\`\`

2. \`aw plan validate plan.yaml\` finds mistakes and runs nothing.
3. \`aw run plan.yaml --detach --json\` starts it, and \`aw wait --timeout 5m --json\` waits. \`aw status --json\` shows each task.
4. For a failed task, read \`aw logs TASK\`, then \`aw retry TASK --note "what to do differently"\`. Running the plan again repeats nothing that has landed.
5. Show the person \`aw diff\`. \`aw approve\` and \`aw merge\` are their decisions: run them only when asked.

Every command takes \`--json\`, and \`aw commands --json\` lists them all. Exit codes: 0 done, 1 failed, 2 bad input, 3 waiting for a person, 124 still running, 130 interrupted.
`;

export interface InstalledSkill {
  readonly agent: string;
  readonly file: string;
  /** `kept`: something else was there, and still is. */
  readonly outcome: "written" | "current" | "kept";
}

/** Writes the skill under `root` for each agent. Whatever is there already is left as it is. */
export function installSkill(root: string): InstalledSkill[] {
  return Object.entries(PLACES).map(([agent, place]) => {
    const file = join(root, place, "aw", "SKILL.md");
    mkdirSync(dirname(file), { recursive: true });
    if (lstatSync(file, { throwIfNoEntry: false })) {
      const isOurs = statSync(file, { throwIfNoEntry: false })?.isFile() && readFileSync(file, "utf8") === SKILL;
      return { agent, file, outcome: isOurs ? "current" : "kept" };
    }
    writeFileSync(file, SKILL, { flag: "wx" });
    return { agent, file, outcome: "written" };
  });
}
