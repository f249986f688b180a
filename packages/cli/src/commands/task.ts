import { type Status, taskToJson, type VerifyPolicy } from "@aw/board";
import { InputError } from "@aw/engine/status";
import { type BoardTask, TaskList } from "@aw/engine/tasks";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { oneLine, plain, print, printJson } from "../print/terminal.ts";
import { projectHere } from "../process/here.ts";
import { userName } from "../process/user.ts";

const LARGEST_IMPORT_MIB = 256;

interface TaskFlags extends Flags {
  readonly board?: string;
  readonly subject?: string;
  readonly description?: string;
  readonly dependsOn?: string[];
  readonly agent?: string;
  readonly level?: number;
  readonly verify?: VerifyPolicy;
  readonly check?: string[];
  readonly status?: Status;
  readonly owner?: string;
  readonly note?: string;
  readonly release?: boolean;
}

const listOf = async ({ board }: TaskFlags) =>
  new TaskList(await projectHere(), board ?? (process.env.AW_BOARD || undefined));

/** People copy ids as the tools print them. */
const idOf = (typed: string) => typed.trim().replace(/^#/, "").toLowerCase();

/** What `aw status` always has is always here too, though the board's own spelling leaves out a default. */
const toJson = (task: BoardTask) => ({
  ...taskToJson(task),
  depends_on: task.dependsOn,
  worker_failed: task.workerFailed,
  payload: undefined,
  host_completes: undefined,
});

function row({ id, status, subject, worker, workerFailed, owner, hold }: BoardTask): string {
  const who = worker?.agentType ?? (status === "running" ? owner : null);
  const state = workerFailed ? "failed" : hold ? "held" : status;
  return `${id.padEnd(4)}  ${state.padEnd(9)}  ${oneLine(who ? `${subject} (${who})` : subject)}`;
}

function printOne(task: BoardTask, { json }: Flags, text = row(task)): number {
  if (json) printJson(toJson(task));
  else print(text);
  return EXIT.done;
}

function printMany({ name }: TaskList, tasks: readonly BoardTask[], { json }: Flags): number {
  if (json) printJson({ board: name, tasks: tasks.map(toJson) });
  else if (tasks.length > 0) print(tasks.map(row).join("\n"));
  return EXIT.done;
}

export async function add(subject: string, flags: TaskFlags): Promise<number> {
  const { description, agent, level, check } = flags;
  const list = await listOf(flags);
  if (!agent && (level ?? check)) throw new InputError("INVALID_ARGUMENT", "--level and --check go with --agent.");
  // The configuration is slow to load, and only an agent's task needs it.
  const checks = agent ? (await import("../input/plan.ts")).checksForAgent(agent, check ?? []) : [];
  const task = await list.add({
    subject,
    description,
    verify: flags.verify ?? (checks.length > 0 ? "checks" : "leader"),
    dependsOn: flags.dependsOn?.flatMap((ids) => ids.split(",")).map(idOf),
    worker: agent ? { agentType: agent, level } : null,
    payload: agent ? { checks } : undefined,
  });
  // Only the id, for `id=$(aw task add …)`.
  return printOne(task, flags, task.id);
}

export async function list(flags: TaskFlags): Promise<number> {
  const tasks = await listOf(flags);
  return printMany(tasks, tasks.read().list({ status: flags.status }), flags);
}

export async function ready(flags: TaskFlags): Promise<number> {
  const tasks = await listOf(flags);
  return printMany(
    tasks,
    tasks
      .read()
      .list({ status: "pending" })
      .filter(({ hold }) => !hold),
    flags,
  );
}

export async function show(id: string, flags: TaskFlags): Promise<number> {
  const tasks = (await listOf(flags)).read();
  const task = tasks.get(idOf(id));
  if (!task) throw new InputError("NOT_FOUND", `There is no task "${id}". "aw task list" shows the ids.`);
  const parts = {
    "Depends on": task.dependsOn.join(", "),
    Dependents: tasks.dependents(task.id).join(", "),
    Description: task.description,
    Notes: task.comments.map(({ by, note }) => `\n  ${by}: ${note}`).join(""),
    Result: task.result,
  };
  const lines = Object.entries(parts).flatMap(([label, text]) => (text ? `${label}: ${plain(text)}` : []));
  return printOne(task, flags, [row(task), ...lines].join("\n"));
}

export async function update(id: string, flags: TaskFlags): Promise<number> {
  const { subject, description, note, release } = flags;
  if ((subject ?? description ?? note ?? release) === undefined) {
    throw new InputError(
      "INVALID_ARGUMENT",
      "There is nothing to change. Give --subject, --description, --note or --release.",
    );
  }
  return printOne(
    await (await listOf(flags)).edit(idOf(id), { subject, description, release, note, by: userName() }),
    flags,
  );
}

export async function rm(id: string, flags: TaskFlags): Promise<number> {
  const task = await (await listOf(flags)).remove(idOf(id));
  return printOne(task, flags, `Removed ${task.id}: ${oneLine(task.subject)}`);
}

export async function claim(id: string | undefined, flags: TaskFlags): Promise<number> {
  const task = await (await listOf(flags)).claim(id && idOf(id), flags.owner ?? userName());
  if (!task) throw Object.assign(new Error("No task is ready to be claimed."), { code: "NOTHING_READY" });
  return printOne(task, flags, task.id);
}

export async function done(id: string, flags: TaskFlags): Promise<number> {
  return printOne(await (await listOf(flags)).finish(idOf(id), flags.owner ?? userName(), flags.note), flags);
}

export async function importLog(file: string, flags: TaskFlags): Promise<number> {
  const [{ importEvva }, { readTextFile }] = await Promise.all([import("@aw/board/evva"), import("@aw/engine")]);
  const log = readTextFile(file, file, LARGEST_IMPORT_MIB);
  const tasks = await listOf(flags);
  return printMany(tasks, await tasks.change((board) => importEvva(board, log, { hostCompletes: true })), flags);
}
