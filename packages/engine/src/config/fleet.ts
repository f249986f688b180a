import * as z from "zod";
import { duration, either, isTable, list, word } from "../plan/fields.ts";
import { fullPath } from "./path.ts";

const tlsSchema = z
  .strictObject({
    ca: fullPath.optional(),
    cert: fullPath.optional(),
    key: fullPath.optional(),
    server_name: word.optional(),
  })
  .refine(({ cert, key }) => (cert === undefined) === (key === undefined), 'needs both "cert" and "key", or neither.');

const atLeast = (ms: number, text: string) => duration.refine((value) => value >= ms, `must be at least ${text}.`);

/** The `[fleet]` table. */
export const fleetSchema = z.strictObject({
  temporal: word.optional(),
  namespace: word.optional(),
  remote: word.optional(),
  trust: list(fullPath).optional(),
  queue: word.optional(),
  slots: z.int().min(1).max(1024).optional(),
  copy_from: fullPath.optional(),
  tls: either(isTable, tlsSchema, z.boolean()).optional(),
  api_key_file: fullPath.optional(),
  lost_after: atLeast(2000, "2s").optional(),
  sync_interval: atLeast(100, "100ms").optional(),
});

export type FleetTable = z.output<typeof fleetSchema>;

/** What no task may read. */
export const fleetSecrets = ({ tls, api_key_file }: FleetTable = {}): string[] =>
  [api_key_file, typeof tls === "object" ? tls.key : undefined].flatMap((path) => path ?? []);
