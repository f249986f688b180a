import { userInfo } from "node:os";

/** Whom a verdict or a claim is on record as coming from. */
export function userName(): string {
  try {
    return process.env.USER || userInfo().username;
  } catch {
    // A container's user may have no entry in the password file.
    return `uid ${process.getuid?.()}`;
  }
}
