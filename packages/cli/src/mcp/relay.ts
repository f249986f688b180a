import { connect } from "node:net";
import { pipeline } from "node:stream/promises";

/** In the environment of a lead that aw started: the socket that leads to its board, and to no other. */
export const SOCKET_VARIABLE = "AW_LEAD_SOCKET";

/** Joins this process's stdin and stdout to the engine that listens at `path`. */
export async function relay(path: string): Promise<void> {
  const socket = connect(path);
  process.stdin.pipe(socket);
  try {
    await pipeline(socket, process.stdout, { end: false });
  } finally {
    process.stdin.destroy();
  }
}
