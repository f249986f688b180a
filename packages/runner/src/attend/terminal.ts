import { execFile } from "node:child_process";
import { appendFileSync, existsSync, type FSWatcher, mkdirSync, watch, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import type { Agent, ProcessCommand } from "@aw/subagent";
import { type Pane, type Server, Tmux, TmuxError } from "@aw/tmux";
import { gainedOnlyEchoes } from "../live/echo.ts";
import { publish, stamp } from "../live/files.ts";
import type { Opening } from "../live/gate.ts";
import { placesOf } from "../live/places.ts";
import { shellWord } from "../work/shell-word.ts";

// The agent runs in the pane, but the run's owner stays outside tmux, so that it can seal the run whatever becomes of
// the server. Its child is a stand-in that hands the pane the command and the environment through a named pipe, which
// keeps keys off the disk and out of tmux, and that prints what the pane prints and exits as the agent does.

const IN_PANE = `
start=$(cat "$0/start")
exec 3> "$0/status"
trap : INT QUIT
(eval "$start") 3>&-
code=$?
[ -t 0 ] && echo $code >&3`;

const STAND_IN = `
cat "$0/output" &
{ export -p; cat "$0/command"; } > "$0/start"
read -r code < "$0/status" || { : > "$0/lost"; exit 129; }
wait
exit $code`;

const LOOK_MS = 250;
const SNAPSHOT_MS = 5000;

/** A tmux server on a socket of aw's own. */
export type TerminalServer = Server & { readonly socket: string };

/** The pane in which an interactive agent lives. */
export class Terminal {
  readonly #places: ReturnType<typeof placesOf>;
  #watcher: FSWatcher | undefined;
  #timer: NodeJS.Timeout | undefined;
  #pane: Pane | undefined;
  #screen = { text: "", isRecorded: true, recordedAt: 0 };
  place: Opening["terminal"] = null;

  constructor(
    private readonly dir: string,
    private readonly server: TerminalServer,
    private readonly kind: Agent["kind"],
  ) {
    this.#places = placesOf(dir);
  }

  /** Whether the pane was closed under the agent. */
  get wasLost(): boolean {
    return existsSync(join(this.#places.live, "lost"));
  }

  /** Makes the pane, which then waits for its command. */
  async open(): Promise<void> {
    const { live } = this.#places;
    mkdirSync(live, { recursive: true, mode: 0o700 });
    await promisify(execFile)("mkfifo", ["-m", "600", "start", "status", "output"], { cwd: live });
    const session = new Tmux(this.server).session(basename(this.dir));
    const bare = ["env", "-i", "PATH=/usr/bin:/bin", "TERM=screen-256color"];
    this.#pane = await session.start({ argv: [...bare, "/bin/sh", "-c", IN_PANE, live], cwd: "/" });
    await this.#pane.record(join(live, "output"));
    this.place = { socket: this.server.socket, session: session.name, pane: this.#pane.id };
  }

  /** The stand-in for `command`. */
  readonly standIn = ({ program, args, env, cwd }: ProcessCommand): ProcessCommand => {
    const { live } = this.#places;
    const command = `cd ${shellWord(cwd)} && exec ${[program, ...args].map(shellWord).join(" ")}\n`;
    writeFileSync(join(live, "command"), command, { mode: 0o600 });
    return { program: "/bin/sh", args: ["-c", STAND_IN, live], env, cwd };
  };

  /** Looks at the screen shortly after each burst of output. A blinking cursor changes nothing, and is no progress. */
  follow(onlooker: { mask(text: string): string; onProgress(): void }): void {
    const look = async () => {
      const shown = await this.#pane?.capture().catch(() => undefined);
      const text = shown === undefined ? this.#screen.text : onlooker.mask(shown);
      if (!this.#watcher || text === this.#screen.text) return;
      if (!gainedOnlyEchoes(this.dir, this.#screen.text, text)) onlooker.onProgress();
      this.#screen = { ...this.#screen, text, isRecorded: false };
      publish(this.#places.screen, text, `${this.#places.screen}.draft`);
      if (Date.now() - this.#screen.recordedAt >= SNAPSHOT_MS) this.#record();
    };
    this.#watcher = watch(join(this.dir, "output.log"), () => {
      this.#timer ??= setTimeout(() => {
        this.#timer = undefined;
        void look();
      }, LOOK_MS);
    });
  }

  /** Presses the key that ends the agent's turn, and says whether it could. */
  async interrupt(): Promise<boolean> {
    const pressed = this.#pane?.press(this.kind === "command" ? "C-c" : "Escape").then(() => true);
    return (await pressed?.catch((error) => (error instanceof TmuxError ? false : Promise.reject(error)))) ?? false;
  }

  async close(): Promise<void> {
    this.#watcher?.close();
    this.#watcher = undefined;
    clearTimeout(this.#timer);
    this.#record();
    // By name: after a restart of the server, the pane's id could be another's. A tmux that fails must not stop the seal.
    if (this.#pane) await Promise.allSettled([new Tmux(this.server).session(basename(this.dir)).kill()]);
  }

  #record(): void {
    const { text, isRecorded } = this.#screen;
    if (!isRecorded) appendFileSync(this.#places.screens, `${JSON.stringify({ ...stamp("terminal"), text })}\n`);
    this.#screen = { text, isRecorded: true, recordedAt: Date.now() };
  }
}
