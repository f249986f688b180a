import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { SYSTEM_PATH } from "./find-program.ts";

// Each line from the owner lists what is running: the owner's mark, then its process groups. The pipe closes when the
// owner dies, however it dies, and the last line says whether there is work to do.
const SCRIPT = `
while read -r line; do running=$line; done
[ -n "$running" ] || exit 0
set -- $running
mark=$1
shift
marked() {
  if [ -d /proc/self ]; then
    grep -lsF -e "$mark" /proc/[0-9]*/environ | cut -d/ -f3
  else
    ps axwwE -o pid= -o command= | while read -r pid rest; do case $rest in *"$mark"*) echo "$pid";; esac; done
  fi
}
for signal in TERM KILL KILL KILL; do
  alive=
  for group; do kill -s $signal -- "-$group" && alive=1; done
  for pid in $(marked); do kill -s $signal "$pid" && alive=1; done
  if [ $signal = TERM ]; then sleep 1; elif [ -z "$alive" ]; then break; fi
done
`;

const owner = `aw${process.pid}x${Math.random().toString(36).slice(2)}x`;
const running = new Map<string, number | undefined>();
let serial = 0;
let pipe: Socket | undefined;

/** A process family that the watchdog ends if this process dies. */
export interface Watch {
  /** Goes into the family's environment. No other spawn has it, not even one of the same run. */
  mark: string;
  spawned(pid: number): void;
  release(): void;
}

/** Called before the spawn, so that there is no moment at which the owner's death would go unnoticed. */
export function watch(): Watch {
  const mark = `${owner}${++serial}.`;
  const update = (change: () => void) => {
    change();
    report();
  };
  update(() => running.set(mark, undefined));
  return {
    mark,
    spawned: (pid) => update(() => running.set(mark, pid)),
    release: () => update(() => running.delete(mark)),
  };
}

function report() {
  pipe ??= startWatchdog();
  pipe?.write(running.size === 0 ? "\n" : `${[owner, ...running.values()].join(" ")}\n`);
}

function startWatchdog(): Socket | undefined {
  // Its own session and a bare environment keep it alive when the owner's group, or a run around the owner, is killed.
  const watchdog = spawn("/bin/sh", ["-c", SCRIPT, "aw-watchdog"], {
    cwd: "/",
    env: { PATH: SYSTEM_PATH },
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  const input = watchdog.stdin as Socket | undefined;
  const forget = () => {
    if (pipe === input) pipe = undefined;
  };
  watchdog.on("error", forget).unref();
  input?.on("error", forget).unref();
  watchdog.on("exit", (_code, signal) => {
    forget();
    if (signal && running.size > 0) report();
  });
  return input;
}
