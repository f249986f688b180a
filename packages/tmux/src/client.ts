import { execFile } from "node:child_process";

const PATIENCE_MS = 30_000;
const GONE =
  /^(can't find|no such|no server running|no current|server exited|lost server|error connecting .*\((No such|Connection ref))/;

/** Which tmux server to talk to. */
export interface Server {
  /** The path of its socket. Default: the user's own server. */
  readonly socket?: string;
  /** The file that a new server reads in place of the user's tmux.conf. */
  readonly config?: string;
  /** A new server keeps this environment, and passes it to every pane. Default: `process.env`. */
  readonly env?: NodeJS.ProcessEnv;
}

/** `TMUX_GONE`: the server, session or pane does not exist. */
export class TmuxError extends Error {
  override readonly name = "TmuxError";

  constructor(
    readonly code: "TMUX_MISSING" | "TMUX_GONE" | "TMUX_FAILED",
    message: string,
  ) {
    super(message);
  }
}

/** The arguments of a tmux client that runs `commands` in order. */
export function argumentsFor({ socket, config }: Server, commands: readonly string[][]): string[] {
  // tmux takes any argument that ends in a semicolon as the end of a command.
  const words = commands.flatMap((command) => [";", ...command.map((word) => word.replace(/;$/, "\\;"))]);
  return ["-u", ...(socket ? ["-S", socket] : []), ...(config ? ["-f", config] : []), ...words.slice(1)];
}

/** Runs `commands` through one client, and returns what they print. */
export function send(server: Server, commands: readonly string[][], input = ""): Promise<string> {
  const options = { env: server.env, cwd: "/", timeout: PATIENCE_MS, maxBuffer: 2 ** 28 };
  return new Promise((resolve, reject) => {
    const client = execFile("tmux", argumentsFor(server, commands), options, (error, stdout, stderr) => {
      // Some versions exit with 0 after failing to make their socket.
      if (!error && !stderr.startsWith("error creating")) return resolve(stdout);
      if (error?.code === "ENOENT") return reject(new TmuxError("TMUX_MISSING", "tmux was not found. Install it."));
      const cause = stderr.trim() || "it did not answer";
      reject(new TmuxError(GONE.test(stderr) ? "TMUX_GONE" : "TMUX_FAILED", `tmux ${commands[0]?.[0]}: ${cause}`));
    });
    // A client that stops reading has failed, and its exit says why.
    client.stdin?.on("error", () => client.stdin?.destroy()).end(input);
  });
}

/** As {@link send}, where a target that has gone is no fault and prints nothing. */
export const sendUnlessGone = (server: Server, commands: readonly string[][]): Promise<string> =>
  send(server, commands).catch((error: TmuxError) => (error.code === "TMUX_GONE" ? "" : Promise.reject(error)));

export const rowsOf = (output: string): string[][] =>
  output.split("\n").flatMap((line) => (line ? [line.split(" ")] : []));
