import type { Command } from "commander";
import { define, family } from "../define.ts";
import { wholeNumber } from "./values.ts";

/** Adds `aw worktree` and `aw supervisor`, which serve launched runs. */
export function aroundLaunches(program: Command): void {
  const worktree = family(program, "worktree", "create, list or remove a checkout to launch runs in");
  const trees = () => import("../commands/worktree.ts");
  define(
    worktree,
    "Commands",
    "create <ticket> [base]",
    "make one on a new branch, and print its path",
    async () => (await trees()).create,
  )
    .option("--dest <dir>", "where (default: in aw's state folder)")
    .option("--branch <name>", "its branch (default: impl/<ticket>)")
    .option("--allow-dirty", "although your checkout has uncommitted changes");
  define(worktree, "Commands", "list", "show this repository's linked worktrees", async () => (await trees()).list);
  define(
    worktree,
    "Commands",
    "remove <ticket|path>",
    "remove one, unless work would be lost",
    async () => (await trees()).remove,
  )
    .alias("rm")
    .option("--delete-branch", "and its branch")
    .option("--force", "discard uncommitted changes and unmerged commits");

  const supervisor = family(program, "supervisor", "notice launched runs that stall, wait or lose their owner");
  const load = () => import("../commands/supervisor.ts");
  const cycles = [
    define(supervisor, "Commands", "once", "look at every live job once", async () => (await load()).once),
    define(supervisor, "Commands", "run", "keep looking until Ctrl-C", async () => (await load()).run).option(
      "--interval <time>",
      "between cycles (default: 10s)",
    ),
  ];
  for (const cycle of cycles) {
    cycle
      .option("--stall-after <time>", "how long without progress is a stall (default: 10m)")
      .option("--no-probe", "do not ask a stalled agent to report")
      .option("--interrupt-stalled", "interrupt one that probes did not move")
      .option("--restart-orphaned", "retry a launched run whose owner died")
      .option("--max-attempts <n>", "how often each remedy may be tried (default: 1)", wholeNumber);
  }
}
