import { WRITING_TOOLS } from "../../agents/agent.ts";
import { isCapped } from "../../agents/request.ts";
import type { Job } from "../adapter.ts";

const SLIM_TOOLS = ["Edit", "Read", "Write"];
/** Only needed without a shell, where they stand in for `find` and `grep`. */
const SEARCH_TOOLS = ["Glob", "Grep"];
/** These leave the working folder or wait for a later session, and a headless run has neither. */
const NEVER = ["CronCreate", "CronDelete", "CronList", "EnterWorktree", "ExitWorktree", "ScheduleWakeup"];
/** `claude` offers these once it has someone to ask, but an attendant only says yes or no. */
const QUESTIONS = ["AskUserQuestion", "EnterPlanMode", "ExitPlanMode"];
/** These report in a later turn, and a headless run ends with its first result. */
const BACKGROUND = ["Monitor", "Workflow"];
const RUN_COMMANDS = ["Bash", "Monitor"];
const WEB = ["WebFetch", "WebSearch"];

const escapeRule = (command: string) => command.replace(/[\\()]/g, "\\$&");

/** The least that the job needs. Whatever is not allowed here would need a person's consent, and is denied. */
export function permissionsFor({
  agent,
  sandbox,
  readOnly,
  allowedCommands = [],
  mcpServers,
  attendant,
  terminal,
  provider,
  persistIo,
  maxTokens,
}: Job) {
  // With no sandbox, nothing could stop a command from writing.
  const commands = readOnly ? [] : [...(agent.allowed_commands ?? []), ...allowedCommands];
  const hasShell = sandbox !== undefined || commands.length > 0;
  // With no gateway and no transcript, nothing would count a subagent's output.
  const isBlind = !provider && persistIo === false && isCapped(maxTokens);
  const withheld = [
    ...(readOnly ? WRITING_TOOLS : []),
    ...(hasShell ? [] : RUN_COMMANDS),
    ...(isBlind ? ["Task"] : []),
  ];
  const chosen = agent.tools ?? [
    ...SLIM_TOOLS,
    ...(hasShell ? ["Bash"] : SEARCH_TOOLS),
    ...(agent.skills ? ["Skill"] : []),
  ];
  const tools = chosen.filter((tool) => !withheld.includes(tool)).sort();
  const isFull = (agent.profile ?? "full") === "full";
  const skills = isFull ? agent.skills !== false : tools.includes("Skill");

  const allow = [
    ...(sandbox ? ["Bash"] : commands.map(escapeRule).flatMap((rule) => [`Bash(${rule})`, `Bash(${rule} *)`])),
    ...WEB.filter((tool) => (isFull ? sandbox : tools.includes(tool))),
    ...Object.keys(mcpServers).map((name) => `mcp__${name}`),
  ];
  const unattended = terminal ? [] : [...BACKGROUND, ...(attendant ? QUESTIONS : [])];
  const args = [
    // Edit and Write are not in `allow`: this mode grants them inside the working folder only.
    ...["--permission-mode", readOnly ? "dontAsk" : (agent.permission_mode ?? "acceptEdits")],
    ...(isFull
      ? ["--disallowedTools", [...NEVER, ...unattended, ...withheld].join(",")]
      : ["--tools", tools.join(",")]),
    ...(skills ? [] : ["--disable-slash-commands"]),
  ];
  return { args, allow };
}
