import * as z from "zod";
import { BoardError } from "../errors.ts";
import type { NewTask } from "../inputs.ts";
import { VERIFY_POLICIES } from "../task.ts";
import { workerFromJson } from "../task-json.ts";
import { anyTaskId, defineTool, sweep, type TaskTool, type ToolContext } from "./tool.ts";
import { summary } from "./wording.ts";

/** How a host extends `wf_task_create`. */
export interface CreateExtension<P, Extra extends z.ZodRawShape> {
  /** Added to the tool's description. */
  description?: string;
  /** More inputs, as zod schemas. They join the tool's JSON Schema, and are checked before `prepare` sees them. */
  input?: Extra;
  /** Has the last word on the task: add a payload or `hostCompletes`, or refuse by throwing a `BoardError`. */
  prepare?(task: NewTask<P>, extra: z.output<z.ZodObject<Extra>>): NewTask<P> | Promise<NewTask<P>>;
}

/** What the tools work on, and the host's hooks. */
export interface TaskToolOptions<P, Extra extends z.ZodRawShape> extends ToolContext<P> {
  /** The agent types that a worker may have. With `undefined`, any is accepted. */
  agentTypes?: () => readonly string[] | undefined;
  create?: CreateExtension<P, Extra>;
}

const DESCRIPTION = `Add a task to the board and get its id.

With "worker", the host starts an agent for the task as soon as its dependencies are completed, in parallel with \
other ready tasks. Without, it is a self-task: you do it yourself, and record progress with wf_task_update.

Create dependencies first, since "depends_on" takes existing ids. Dependencies, "worker" and "verify" cannot be \
changed later; to change the plan, add tasks or delete ones that have not started.`;

const input = z.strictObject({
  subject: z.string().min(1).describe('A short imperative title, such as "Add the CSV exporter".'),
  description: z
    .string()
    .optional()
    .describe(
      "The brief. A worker sees none of your conversation, so give the goal, the files and how to tell it is done.",
    ),
  active_form: z.string().optional().describe('Shown while the task runs, such as "Adding the CSV exporter".'),
  depends_on: z.array(anyTaskId).optional().describe("Ids of the tasks that must all be completed first."),
  verify: z
    .enum(VERIFY_POLICIES)
    .optional()
    .describe(
      "What decides that the result is good. leader (default): you, with wf_task_verify. auto: the worker ending " +
        "without failure. checks: the host's checks. auto and checks need a worker. A failure always comes to you.",
    ),
  worker: z
    .strictObject({
      agent_type: z.string().min(1).describe("Which of the host's agents to start."),
      isolation: z.enum(["worktree"]).optional().describe("Ask for a git worktree of its own."),
      level: z.int().min(1).max(3).optional().describe("Model tier; higher is stronger. Omit for the agent's own."),
    })
    .optional()
    .describe("Who does the task. Omit for a self-task."),
});

export function createTool<P, Extra extends z.ZodRawShape>(options: TaskToolOptions<P, Extra>): TaskTool {
  const { board, agentTypes, create: extension = {} } = options;
  return defineTool({
    name: "wf_task_create",
    description: extension.description ? `${DESCRIPTION}\n\n${extension.description}` : DESCRIPTION,
    input: input.extend(extension.input ?? {}) as typeof input,
    async run({ subject, description, active_form, depends_on, verify, worker, ...extra }) {
      if (worker) assertKnown(worker.agent_type, agentTypes?.());
      const asked = {
        subject,
        description,
        activeForm: active_form,
        dependsOn: depends_on,
        verify,
        worker: worker && workerFromJson(worker),
      };
      const prepared = await extension.prepare?.(asked, extra as z.output<z.ZodObject<Extra>>);
      const task = await board.create(prepared ?? asked);
      const trouble = task.worker ? await sweep(options) : "";
      return `Created ${summary(board, board.get(task.id) ?? task)}${trouble}`;
    },
  });
}

function assertKnown(agentType: string, known: readonly string[] | undefined): void {
  if (!known || known.includes(agentType)) return;
  const cure = known.length > 0 ? `Choose one of: ${known.join(", ")}` : "This host has none, so make it a self-task";
  throw new BoardError("INVALID_INPUT", `There is no agent type ${JSON.stringify(agentType)}. ${cure}.`);
}
