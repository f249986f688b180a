import { CommanderError } from "commander";
import { EXIT, reportError } from "./exit.ts";
import { arePluginsOff, mayHavePlugins } from "./plugins/switch.ts";
import { buildProgram } from "./program.ts";

const LINGER_MS = 5000;

// Work must not die because its reader did, as under `aw run | head` or when the terminal has closed.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE" && error.code !== "EIO") throw error;
  });
}

async function main(): Promise<void> {
  const program = buildProgram();
  if (!arePluginsOff() && mayHavePlugins()) {
    await (await import("./plugins/host.ts")).installPlugins(program, process.argv.slice(2));
  }
  await program.parseAsync();
}

main().catch((error) => {
  const isHelp = error instanceof CommanderError && /^commander\.(help|helpDisplayed|version)$/.test(error.code);
  if (isHelp) process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  else process.exitCode = reportError(error, process.argv.includes("--json"));
  // What an exception left open must not keep a failed command alive.
  setTimeout(() => process.exit(), LINGER_MS).unref();
});
