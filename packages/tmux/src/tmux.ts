import { rowsOf, type Server, sendUnlessGone } from "./client.ts";
import { decodeName } from "./names.ts";
import { Session } from "./session.ts";

/** A tmux server, which starts with its first session. */
export class Tmux {
  constructor(private readonly server: Server = {}) {}

  /** The session called `name`, which may be any text. */
  session(name: string): Session {
    return new Session(this.server, name);
  }

  /** None if the server is not running. */
  async sessions(): Promise<Session[]> {
    const rows = rowsOf(await sendUnlessGone(this.server, [["list-sessions", "-F", "#{session_name}"]]));
    return rows.map((name) => this.session(decodeName(name.join(" "))));
  }

  /** Ends the server, if it is running, and hangs up on every pane. */
  async kill(): Promise<void> {
    await sendUnlessGone(this.server, [["kill-server"]]);
  }
}
