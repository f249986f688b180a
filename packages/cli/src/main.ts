import { CommanderError } from "commander";
import { EXIT, reportError } from "./exit.ts";
import { arePluginsOff, mayHavePlugins } from "./plugins/switch.ts";
import { wasInterrupted } from "./process/interrupt.ts";
import { buildProgram } from "./program.ts";
import { normalised, usageError, wantsJson } from "./usage.ts";

const LINGER_MS = 5000;

// Work must not die because its reader did, as under `aw run | head` or when the terminal has closed.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE" && error.code !== "EIO") throw error;
  });
}

const args = normalised(process.argv.slice(2));
// A background copy is started with these.
process.argv.splice(2, process.argv.length, ...args);

async function main(): Promise<void> {
  const hasPlugins = !arePluginsOff() && mayHavePlugins();
  const program = buildProgram(hasPlugins ? undefined : args[0]);
  if (hasPlugins) await (await import("./plugins/host.ts")).installPlugins(program, args);
  await program.parseAsync().catch((error) => {
    if (!(error instanceof CommanderError)) throw error;
    if (!/^commander\.(help|helpDisplayed|version)$/.test(error.code)) throw usageError(error, program, args);
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  });
}

main().catch((error) => {
  const code = reportError(error, wantsJson(args));
  // Ctrl-C also ends the programs that share our terminal, such as ssh, and the step that needed one then fails.
  process.exitCode = wasInterrupted() ? EXIT.interrupted : code;
  // What an exception left open must not keep a failed command alive.
  setTimeout(() => process.exit(), LINGER_MS).unref();
});
