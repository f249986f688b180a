import type { Policy } from "@aw/runner";
import * as z from "zod";
import { duration } from "../plan/fields.ts";

/** The `[supervisor]` table. */
export const supervisorSchema = z.strictObject({
  interval: duration.optional(),
  stall_after: duration.optional(),
  probe: z.boolean().optional(),
  interrupt: z.boolean().optional(),
  restart: z.boolean().optional(),
  max_attempts: z.int().min(1).max(100).optional(),
});

/** Only what cannot lose work is on unless it is asked for. */
export function policyOf(table: z.output<typeof supervisorSchema> = {}, given: Partial<Policy> = {}): Policy {
  return {
    intervalMs: given.intervalMs ?? table.interval ?? 10_000,
    stallMs: given.stallMs ?? table.stall_after ?? 600_000,
    probe: given.probe ?? table.probe ?? true,
    interrupt: given.interrupt ?? table.interrupt ?? false,
    restart: given.restart ?? table.restart ?? false,
    maxAttempts: given.maxAttempts ?? table.max_attempts ?? 1,
  };
}
