import { type Command, Option } from "commander";
import { define } from "../define.ts";
import { budget, port, wholeNumber } from "./values.ts";

const AGENT = ["--agent <name>", "the agent of both arms", "claude"] as const;
const FORM = ["--form <name>", "of the suite: fast or full", "fast"] as const;

export function paired(evaluate: Command): void {
  const parent = evaluate
    .command("paired")
    .description("have an agent build a web app, bare and under aw, and compare the two")
    .helpGroup("Commands:")
    .helpCommand(false);
  type Handlers = typeof import("../commands/paired.ts");
  const add = (usage: string, summary: string, name: keyof Handlers) =>
    define(parent, "Commands", usage, summary, async () => (await import("../commands/paired.ts"))[name]);

  add("export <dir>", "write aw's suite to a new folder, which the other commands take", "exportTo");
  add("readiness [dir]", "check the suite, the sandbox, the agent and the browser", "readiness").option(...AGENT);
  add("fixture [dir]", "make the repository that both arms start from", "fixture");
  add("calibrate [dir]", "score the suite's reference solution and its flawed ones", "calibrateSuite").option(...FORM);
  add("plan [dir]", "fix what will be run and claimed", "plan")
    .option(...AGENT)
    .option("--model <name>", "the model of both arms")
    .option(...FORM)
    .addOption(
      new Option("--claim <kind>", "what the result is for")
        .choices(["development", "internal", "publication"])
        .default("development"),
    )
    .option("--pairs <n>", "more than the claim needs", wholeNumber)
    .option("--budget-usd <dollars>", "the most that one arm of one pair may spend", budget);
  add("run [dir]", "run or continue the pairs, and capture and score their apps", "run");
  add("serve [dir]", "serve both apps of a pair on loopback, until Ctrl-C", "serve").option(
    "--pair <n>",
    "by default the latest",
    wholeNumber,
  );
  add("review [dir]", "serve the page on which one person rates left and right", "review")
    .option("--reviewer <name>", "by default, you")
    .option("--port <n>", "by default any free one", port);
  add("report [dir]", "print the scores so far, and the winner if there is one", "report");
  add("verify [dir]", "check every record, receipt and screenshot", "verify");
  add("cleanup [dir]", "list the apps' worktrees; evidence is always kept", "cleanup")
    .option("--stop-live-apps", "stop the apps that are being served")
    .option("--remove-worktrees", "remove those that have no live app");
}
