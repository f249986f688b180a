import { join } from "node:path";
import type { TerminalServer } from "@aw/runner";
import { childEnvironment, findProgram } from "@aw/subagent";
import { InputError } from "../input/error.ts";
import type { Home } from "../store/places.ts";

/** The shortest limit on a socket's path, which is that of macOS. */
const SOCKET_BYTES = 103;

/**
 * aw's own tmux server. Its socket is in the state folder, where no sandboxed agent reaches it. It holds no key, and
 * reads no tmux.conf, which could end a session that nobody has attached to.
 */
export function tmuxServerOf({ stateDir }: Home, env: NodeJS.ProcessEnv): TerminalServer {
  const socket = join(stateDir, "tmux.sock");
  if (!findProgram("tmux", env)) throw new InputError("REFUSED", "This needs tmux, which was not found. Install it.");
  if (Buffer.byteLength(socket) > SOCKET_BYTES) {
    throw new InputError("REFUSED", `${socket} is too long a path for tmux's socket. Set AW_HOME to a shorter one.`);
  }
  return { socket, config: "/dev/null", env: childEnvironment(env) };
}
