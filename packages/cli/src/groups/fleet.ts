import type { Command } from "commander";
import { define } from "../define.ts";
import { repeated, wholeNumber } from "./values.ts";

/** The options that both sides of a fleet take. */
export function withFleet(command: Command, other: string): Command {
  return command
    .option("--temporal <address>", "the fleet's Temporal server, as HOST:PORT")
    .option("--remote <url>", "the git remote through which the fleet trades code and evidence")
    .option("--trust <file>", `the public key of ${other}, from "aw key" (repeatable)`, repeated)
    .option("--namespace <name>", "the Temporal namespace (default: default)")
    .option("--queue <name>", "the fleet's queue (default: aw)");
}

export function fleet(program: Command): void {
  const worker = define(
    program,
    "Serve",
    "worker",
    "take other machines' tasks from a Temporal queue, and run them here",
    async () => (await import("../commands/worker.ts")).worker,
  );
  withFleet(worker, "a coordinator")
    .option("-j, --slots <n>", "how many tasks it runs at once (default: 4)", wholeNumber)
    .option("--copy-from <dir>", "where a plan's copy paths are (default: this folder)");
}
