import { randomUUID } from "node:crypto";
import { type Server, send, sendUnlessGone } from "./client.ts";
import { decodeName, encodeTitle } from "./names.ts";
import { type Program, paneArguments } from "./program.ts";

/** One terminal. Its id, such as `%3`, means it for as long as its server lives. */
export class Pane {
  constructor(
    private readonly server: Server,
    readonly id: string,
  ) {}

  /** Its screen as plain text, or with `lines` that many of its last lines, history included. */
  async capture({ lines }: { lines?: number } = {}): Promise<string> {
    const history = lines === undefined ? [] : ["-S", `-${lines}`];
    const text = await send(this.server, [["capture-pane", "-p", "-J", ...history, "-t", this.id]]);
    const rows = text.trimEnd().split("\n");
    return rows
      .slice(-(lines ?? rows.length))
      .map((row) => row.trimEnd())
      .join("\n");
  }

  /** Enters text of any length as one paste, and presses nothing after it. */
  async type(text: string): Promise<void> {
    if (text === "") return;
    const buffer = ["-b", randomUUID()];
    const paste = ["paste-buffer", "-d", "-p", "-r", ...buffer, "-t", this.id];
    // An escape could end the paste early, and turn the rest into keys.
    await send(this.server, [["load-buffer", ...buffer, "-"], paste], text.replaceAll("\x1b", ""));
  }

  /** Presses keys by their tmux names, such as `Enter` and `C-c`. */
  async press(...keys: string[]): Promise<void> {
    await send(this.server, [["send-keys", "-t", this.id, "--", ...keys]]);
  }

  /** Appends all that its program prints from now on to `file`, which may be a named pipe. */
  async record(file: string): Promise<void> {
    // This is the one thing that tmux only takes as a shell command. In octal, a path means nothing to either.
    const octal = [...Buffer.from(file)].map((byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
    await send(this.server, [["pipe-pane", "-O", "-t", this.id, `exec cat >> "$(printf '${octal}')"`]]);
  }

  /** Adds a pane to its window, and tiles them. Throws if there is no room. */
  async split(program: Program): Promise<Pane> {
    const split = ["split-window", "-t", this.id, ...paneArguments(program)];
    return new Pane(this.server, (await send(this.server, [split, ["select-layout", "-t", this.id, "tiled"]])).trim());
  }

  /** Shows `title` on its border. */
  async setTitle(title: string): Promise<void> {
    await send(this.server, [
      ["select-pane", "-t", this.id, "-T", encodeTitle(title)],
      ["set-option", "-w", "-t", this.id, "pane-border-status", "top"],
    ]);
  }

  async title(): Promise<string> {
    return decodeName((await send(this.server, [["display-message", "-p", "-t", this.id, "#T"]])).slice(0, -1));
  }

  /** Closes it, which hangs up on its program. One that has gone is left as it is. */
  async kill(): Promise<void> {
    await sendUnlessGone(this.server, [["kill-pane", "-t", this.id]]);
  }
}
