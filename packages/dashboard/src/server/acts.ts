import { type Act, act } from "@aw/engine/views";
import * as z from "zod";
import type { EventStream } from "./events.ts";
import type { DashboardOptions } from "./server.ts";

export const commentSchema = z.strictObject({
  path: z.string(),
  line: z.int(),
  removed: z.boolean(),
  code: z.string(),
  text: z.string(),
});

export const actSchema = z.strictObject({
  action: z.enum(["approve", "reject", "retry", "stop", "hold", "steer", "allow", "deny", "accept", "decline"]),
  task: z.string().optional(),
  run: z.string().nullish(),
  note: z.string().optional(),
  comments: z.array(commentSchema).optional(),
  request: z.string().optional(),
}) satisfies z.ZodType<Act>;

/** Carries out what the page asks. With no engine alive, this process is the engine for as long as that takes. */
export class Acts {
  readonly #stopping = new AbortController();
  readonly #underWay = new Set<Promise<unknown>>();

  constructor(
    private readonly options: DashboardOptions,
    private readonly events: EventStream,
  ) {}

  /** Resolves once the act is done, or has led to a run, which the page then follows as it does any other. */
  perform(board: string, asked: Act): Promise<{ notice: string | null }> {
    const { project, config, by, connect, onError } = this.options;
    return new Promise((resolve, reject) => {
      let fail = reject;
      const onEvent = ({ type }: { type: string }) => {
        if (type !== "dispatched" && type !== "rechecking") return;
        fail = (error) => onError?.(error);
        resolve({ notice: null });
      };
      const work = act(board, asked, { project, config: config(), by, connect, signal: this.#stopping.signal, onEvent })
        .then(
          (notice) => resolve({ notice: notice ?? null }),
          (error) => fail(error),
        )
        .finally(() => {
          this.#underWay.delete(work);
          this.events.tell(board);
        });
      this.#underWay.add(work);
    });
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    await Promise.all(this.#underWay);
  }
}
