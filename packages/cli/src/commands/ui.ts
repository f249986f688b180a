import { once } from "node:events";
import { startDashboard, writeRedirect } from "@aw/dashboard";
import type { BoardStatus } from "@aw/engine";
import { lastRunnerOf } from "../boards/fleet.ts";
import type { Flags } from "../define.ts";
import { EXIT, reportError } from "../exit.ts";
import { configFrom } from "../input/plan.ts";
import { hasUnmergedWork, mergeCommand } from "../print/next.ts";
import { print, printJson } from "../print/terminal.ts";
import { runCommand } from "../print/words.ts";
import { projectHere } from "../process/here.ts";
import { interruption } from "../process/interrupt.ts";
import { userName } from "../process/user.ts";

interface UiFlags extends Flags {
  readonly port?: number;
  readonly open: boolean;
  readonly newToken?: boolean;
}

export async function ui({ json, port, open, newToken }: UiFlags): Promise<number> {
  const signal = interruption();
  const project = await projectHere();
  await using dashboard = await startDashboard({
    project,
    config: configFrom,
    connect: (board) => lastRunnerOf({ project, config: configFrom(), board }),
    by: userName(),
    port,
    newToken,
    nextCommand,
    onError: (error) => reportError(error, false),
  });
  if (json) printJson({ url: dashboard.url });
  else print(dashboard.url, "Whoever has this address can act as you. Ctrl-C ends the dashboard.");
  using redirect = open && !json && process.stdout.isTTY ? writeRedirect(project, dashboard.url) : undefined;
  if (redirect) await openInBrowser(redirect.file);
  if (!signal.aborted) await once(signal, "abort");
  return EXIT.done;
}

function nextCommand(status: BoardStatus): string | undefined {
  if (status.state === "stopped" || status.state === "failed") return runCommand(status);
  return status.state === "done" && hasUnmergedWork(status) ? mergeCommand(status) : undefined;
}

async function openInBrowser(file: string): Promise<void> {
  const { default: open } = await import("open");
  const tell = () => console.error("No browser could be started. Open the address yourself.");
  await open(file).then((child) => child.on("error", tell), tell);
}
