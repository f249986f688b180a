import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { argvOf } from "@aw/evidence";
import { type News, newId } from "@aw/runner";
import { runProcess } from "@aw/subagent";
import type { Config } from "../config/config.ts";
import type { Home } from "../store/places.ts";

const PATIENCE_MS = 10_000;

/** What the `notify` command is told. `reason` is the incident's kind, the board's state, or why a task waits. */
export interface Notification {
  readonly event: "needs_person" | "settled";
  readonly reason: string;
  readonly summary: string;
  readonly board?: string;
  readonly task?: string | null;
  readonly job?: string | null;
  readonly run?: string;
}

/** Tells the user's `notify` command, if there is one, one thing at a time. Its faults go to a log and stop nothing. */
export class Notifier {
  #queue: Promise<void> = Promise.resolve();

  constructor(
    private readonly home: Home,
    private readonly command: Config["notify"],
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  /** `make` is called only if there is a command. */
  tell(make: () => Notification | Promise<Notification>): void {
    const { command } = this;
    if (command === undefined) return;

    this.#queue = this.#queue
      .then(async () => this.#run(argvOf(command), await make()))
      .catch((error) => this.#log(error.message));
  }

  /** Passes on the incidents for which a person is needed. */
  hear(news: News, board?: string): void {
    if (news.type !== "incident" || news.incident.severity !== "high") return;
    const { run, job, task, incident } = news;
    this.tell(() => ({
      event: "needs_person",
      reason: incident.kind,
      summary: incident.summary,
      board,
      task,
      job,
      run,
    }));
  }

  /** Resolves when all has been told. */
  flush(): Promise<void> {
    return this.#queue;
  }

  async #run(argv: string[], notification: Notification): Promise<void> {
    const { event, reason, summary, board = null, task = null, job = null, run = null } = notification;
    const told = {
      schema: "aw/notification/v1",
      at: new Date().toISOString(),
      event,
      reason,
      summary,
      board,
      task,
      job,
      run,
    };
    const { exitCode, ending, tail } = await runProcess({
      argv,
      // Not a checkout, whose files an agent may have written.
      cwd: this.home.stateDir,
      // It is the user's own command, and may need their desktop's bus or a webhook's token.
      env: this.env as Record<string, string>,
      runId: newId(),
      input: `${JSON.stringify(told)}\n`,
      timeoutMs: PATIENCE_MS,
    });
    if (exitCode !== 0) this.#log(`notify ended (${ending}, code ${exitCode}) on "${reason}": ${tail.trim()}`);
  }

  #log(line: string): void {
    const dir = join(this.home.stateDir, "logs");
    mkdirSync(dir, { recursive: true, mode: 0o700 });
    appendFileSync(join(dir, "notify.log"), `${new Date().toISOString()} ${line}\n`);
  }
}
