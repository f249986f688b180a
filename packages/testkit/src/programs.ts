import { spawnSync } from "node:child_process";

/** For `test.skipIf(!hasProgram("bwrap"))`. CI installs every optional program and allows no skip. */
export const hasProgram = (name) => spawnSync("sh", ["-c", 'command -v "$1"', "sh", name]).status === 0;
