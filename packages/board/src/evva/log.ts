import * as z from "zod";
import { BoardError } from "../errors.ts";
import { ordinalOf, STATUSES, VERIFY_POLICIES } from "../task.ts";
import type { TaskJson } from "../task-json.ts";

/** Ids count up from 1, and the board keeps a slot for each. */
const HIGHEST_ORDINAL = 10_000_000;

const id = z.string().refine((text) => ordinalOf(text) > 0 && ordinalOf(text) <= HIGHEST_ORDINAL, "not a task id");
const time = z.iso.datetime({ offset: true });

const task = z.object({
  id,
  subject: z.string(),
  description: z.string().optional(),
  active_form: z.string().optional(),
  status: z.enum(STATUSES),
  verify: z.enum(VERIFY_POLICIES).default("leader"),
  worker: z
    .object({ agent_type: z.string(), isolation: z.literal("worktree").optional(), level: z.int().optional() })
    .optional(),
  depends_on: z
    .array(id)
    .transform((ids) => [...new Set(ids)])
    .optional(),
  owner: z.string().optional(),
  result: z.string().optional(),
  worker_failed: z.boolean().optional(),
  comments: z.array(z.object({ by: z.string(), note: z.string(), at: time })).optional(),
  created_at: time,
  updated_at: time,
});

const record = z.discriminatedUnion("op", [
  z.object({ op: z.literal("put"), task }),
  z.object({ op: z.literal("del"), id }),
]);

/** A task's last state in an evva log, and the line that gave it. */
export interface EvvaTask {
  task: TaskJson<never>;
  line: number;
  isDeleted: boolean;
}

export const damaged = (line: number, problem: string) =>
  new BoardError(
    "INVALID_LOG",
    `Line ${line} of the evva log ${problem}\nRepair or remove the line, then import again.`,
  );

/** Every task that the log ever held, in the order of their ids. A torn last line is ignored. */
export function replayEvva(log: string): EvvaTask[] {
  const tasks = new Map<string, EvvaTask>();
  const lines = log.split("\n");
  for (const [index, text] of lines.entries()) {
    const line = index + 1;
    const entry = parse(text, line, line === lines.length);
    if (!entry) continue;
    const before = tasks.get(entry.op === "put" ? entry.task.id : entry.id);
    if (entry.op === "put") {
      const hasStarted = entry.task.status === "running" && before?.task.status !== "running";
      const attempt = (before?.task.attempt ?? 0) + Number(hasStarted);
      tasks.set(entry.task.id, { task: { ...entry.task, attempt }, line, isDeleted: false });
    } else if (before) before.isDeleted = true;
  }
  return [...tasks.values()].sort((a, b) => ordinalOf(a.task.id) - ordinalOf(b.task.id));
}

function parse(text: string, line: number, isUnterminated: boolean) {
  if (text.trim() === "") return undefined;
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    if (isUnterminated && text.startsWith("{")) return undefined;
    throw damaged(line, "is not JSON.");
  }
  const parsed = record.safeParse(json);
  if (!parsed.success) throw damaged(line, `is not an evva record:\n${z.prettifyError(parsed.error)}`);
  return parsed.data;
}
