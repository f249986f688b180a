import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { parseEnv } from "node:util";
import { secretsIn } from "@aw/subagent";
import type { Conditions, Host } from "../request.ts";

/** What to mask in a task's output: the values with secret-sounding names, in its environment and its copied .env files. */
export function secretsOf({ repository, copyFrom }: Host, { env, copy }: Conditions): string[] {
  const files = copy
    .filter((path) => /^\.env($|\.)|\.env$/.test(basename(path)))
    .map((path) => join(copyFrom ?? repository.location.root, path))
    .filter((file) => existsSync(file) && statSync(file).isFile());
  return secretsIn([env, ...files.map((file) => parseEnv(readFileSync(file, "utf8")))]);
}
