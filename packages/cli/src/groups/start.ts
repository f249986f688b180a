import { type Command, Option } from "commander";
import { DETACH, define, tierOption } from "../define.ts";
import { price, wholeNumber } from "./values.ts";

export function start(program: Command): void {
  const group = "Start other ways";
  const subagent = define(
    program,
    group,
    "subagent [provider]",
    "give one prompt to an agent in this folder, and print its answer",
    async () => (await import("../commands/subagent.ts")).subagent,
  )
    .option("-p, --prompt <text>", "the prompt")
    .option("--prompt-file <file>", 'the prompt, from a file or with "-" from stdin')
    .addOption(
      new Option("--format, --output-format <format>", "what to print").choices(["text", "json", "stream-json"]),
    )
    .option(DETACH, "print the job's id and return")
    .option("--label <name>", "a name to use in place of its id")
    .option("--verbose", "trace each step on stderr");
  addAgentOptions(subagent, "5m");

  const launch = define(
    program,
    group,
    "launch <name> <dir> <prompt-file> [argv...]",
    "start an agent in a checkout and return; its changes are sealed as a patch",
    async () => (await import("../commands/launch.ts")).launch,
  )
    .option("--interactive", 'run it in a tmux pane, which "aw attach" shows')
    .option("--allow-dirty", "although the checkout has uncommitted changes")
    .option("--provider <name>", "a configured provider, in place of the agent's own");
  addAgentOptions(launch, "8h");
}

function addAgentOptions(command: Command, timeout: string): void {
  command
    .option("--agent <name>", "a configured agent, in place of claude")
    .option("--model <name>", "a model, or fast, default or strong")
    .option("--profile <name>", "full, slim or slim-ro")
    .option("--tools <list>", "the tools of a slim profile, with commas between")
    .option("--skills", "offer claude's skills")
    .option("--no-skills", "withhold them")
    .option("--mcp <file>", "a JSON file of MCP servers")
    .option("--permission-mode <mode>", "claude's permission mode (default: acceptEdits)")
    .option("--json-schema <schema>", "a JSON Schema for the answer, or a file that holds one")
    .option("--timeout <time>", "the deadline (90s, 20m, 2h)", timeout)
    .option("--max-turns <n>", "a cap on model turns", wholeNumber)
    .option("--budget-usd, --max-budget-usd <dollars>", "a cap on cost", price)
    .option("--budget-tokens <n>", "a cap on tokens", wholeNumber)
    .option("--resume <job>", "continue the conversation of a job, or of a session_id")
    .option("--probe", "try the provider's key first")
    .option("--no-persist-io", "store no prompt, output, answer or conversation")
    .option("--session, --lead-session-id <id>", "the session to list it under (default: the calling agent's)")
    .option("--group, --run-id <name>", "a name for a group of jobs")
    .option("--phase <name>", "a name for a stage of that group")
    .addOption(new Option("--sandbox <when>", "in place of the agent's own").choices(["auto", "required", "off"]))
    .addOption(new Option("--permissions <policy>", "what becomes of a request for more").choices(["deny", "ask"]))
    .addOption(tierOption("how much harm a mistake could do"))
    .option("--ticket <id>", "your own name for the work");
}
