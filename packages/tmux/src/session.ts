import { argumentsFor, rowsOf, type Server, send, sendUnlessGone } from "./client.ts";
import { decodeName, encodeSession, encodeTitle } from "./names.ts";
import { Pane } from "./pane.ts";
import { type Program, paneArguments } from "./program.ts";

/** A session, by its exact name. It need not exist yet. */
export class Session {
  readonly #target: string;

  constructor(
    private readonly server: Server,
    readonly name: string,
  ) {
    this.#target = `=${encodeSession(name)}:`;
  }

  /** Makes it, and the server if need be, and returns its first pane. Throws if it exists. */
  async start(program: Program, { columns = 200, rows = 50 } = {}): Promise<Pane> {
    const size = ["-x", String(columns), "-y", String(rows)];
    const command = ["new-session", "-s", encodeSession(this.name), ...size, ...paneArguments(program)];
    // A server whose last session has just ended still accepts a client as it exits.
    const id = (await sendUnlessGone(this.server, [command])) || (await send(this.server, [command]));
    return new Pane(this.server, id.trim());
  }

  /** Adds a window, and returns its pane. */
  async addWindow(name: string, program: Program): Promise<Pane> {
    const command = ["new-window", "-t", this.#target, "-n", encodeTitle(name), ...paneArguments(program)];
    return new Pane(this.server, (await send(this.server, [command])).trim());
  }

  /** Its windows with their panes. None if it does not exist. */
  async windows(): Promise<{ name: string; panes: Pane[] }[]> {
    const format = "#{P:#{pane_id}.} #{window_name}";
    const rows = rowsOf(await sendUnlessGone(this.server, [["list-windows", "-t", this.#target, "-F", format]]));
    return rows.map(([ids = "", ...name]) => ({
      name: decodeName(name.join(" ")),
      panes: ids.split(".").flatMap((id) => (id ? new Pane(this.server, id) : [])),
    }));
  }

  /** The panes of all its windows. None if it does not exist. */
  async panes(): Promise<Pane[]> {
    return (await this.windows()).flatMap(({ panes }) => panes);
  }

  /** The command that shows it in the terminal that runs the command. */
  get attachArgv(): string[] {
    return ["tmux", ...argumentsFor(this.server, [["attach-session", "-t", this.#target]])];
  }

  /** Ends it, if it exists. */
  async kill(): Promise<void> {
    await sendUnlessGone(this.server, [["kill-session", "-t", this.#target]]);
  }
}
