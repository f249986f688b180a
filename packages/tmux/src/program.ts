import { resolve } from "node:path";

/** What a new pane runs. No shell reads any of it. */
export interface Program {
  readonly argv: readonly string[];
  /** Default: this process's. */
  readonly cwd?: string;
  /** Added to the server's environment. The values show in the process list, so give no secret. */
  readonly env?: Readonly<Record<string, string>>;
}

/** The end of a command that makes a pane and prints its id. */
export function paneArguments({ argv, cwd = ".", env = {} }: Program): string[] {
  const variables = Object.entries(env).flatMap(([name, value]) => ["-e", `${name}=${value}`]);
  // tmux gives a lone argument to a shell, expands formats in -c, and quietly starts elsewhere if the folder is missing.
  const program = ["/bin/sh", "-c", 'cd "$0" && exec "$@"', resolve(cwd), ...argv];
  return ["-d", "-P", "-F", "#{pane_id}", ...variables, "--", ...program];
}
