import { resolve } from "node:path";
import { BoardError } from "./errors.ts";
import { words } from "./inputs.ts";

/** A board's log is `<dir>/<session>.jsonl`. */
export interface BoardLocation {
  dir: string;
  /** A file name: no slashes, so it cannot escape `dir`. */
  session: string;
}

/** A file name has 255 bytes, and the snapshot's suffix needs some. */
const LONGEST_SESSION = 200;

export function logPath({ dir, session }: BoardLocation): string {
  if (/[/\\\p{Cc}]|^\.\.?$/u.test(words(session, "session")) || Buffer.byteLength(session) > LONGEST_SESSION) {
    const rule = `Use a file name of at most ${LONGEST_SESSION} bytes, without slashes or control characters.`;
    throw new BoardError("INVALID_INPUT", `${JSON.stringify(session)} cannot name a session. ${rule}`);
  }
  return resolve(words(dir, "dir"), `${session}.jsonl`);
}
