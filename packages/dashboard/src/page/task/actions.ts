import type { Act, BoardView, TaskView } from "@aw/engine/views";
import { isUndecided } from "../../shared/phases.ts";

export interface Action {
  readonly label: string;
  readonly key: string;
  readonly done: string;
  readonly offered: (task: TaskView, board: BoardView) => boolean;
  readonly isPrimary?: (task: TaskView) => boolean;
  /** What it will do. With this, it is confirmed in a dialog. */
  readonly explain?: (task: TaskView) => string;
  readonly note?: "optional" | "required";
  readonly takesComments?: boolean;
}

const isIn = ({ phase }: TaskView, ...phases: TaskView["phase"][]) => phases.includes(phase);
const awaitsVerdict = (task: TaskView) => isIn(task, "gate", "needs_review");
const asks = ({ live }: TaskView) => Boolean(live?.permissions.length);
const always = () => true;

/** What a person can do to a task. This only decides what to offer: the engine decides what is allowed. */
export const ACTIONS: Record<Act["action"], Action> = {
  approve: { label: "Approve", key: "a", done: "Approved", offered: awaitsVerdict, isPrimary: always },
  reject: {
    label: "Reject",
    key: "r",
    done: "Rejected",
    offered: awaitsVerdict,
    note: "optional",
    takesComments: true,
    explain: ({ phase }) =>
      phase === "gate"
        ? "The gate stays shut until you retry it."
        : "It goes back to the queue. The next attempt gets your note.",
  },
  allow: { label: "Allow", key: "y", done: "Allowed, this once, for", offered: asks, isPrimary: always },
  deny: {
    label: "Deny",
    key: "n",
    done: "Denied for",
    offered: asks,
    note: "optional",
    explain: () => "The agent is told so, with your note, and carries on.",
  },
  accept: {
    label: "Accept",
    key: "c",
    done: "Accepted",
    note: "optional",
    offered: (task) => isIn(task, "completed") && task.runs.length > 0 && !task.standing?.endsWith("accept"),
    isPrimary: isUndecided,
    explain: () => "This verifies the run and records your signed acceptance of it. That is final.",
  },
  decline: {
    label: "Decline",
    key: "d",
    done: "Declined",
    note: "required",
    offered: (task) => isIn(task, "completed") && task.runs.length > 0 && !task.standing,
    explain: () => 'This records your signed objection, and "aw merge" then refuses the board.',
  },
  retry: {
    label: "Retry",
    key: "t",
    done: "Retried",
    note: "optional",
    takesComments: true,
    offered: (task, { state }) =>
      isIn(task, "failed", "rejected", "held", "paused", "completed") || (isIn(task, "queued") && state !== "running"),
    isPrimary: (task) => !isIn(task, "completed"),
    explain: ({ phase }) =>
      phase === "completed"
        ? "This takes it and its dependents off the branch, and runs them again."
        : phase === "rejected"
          ? "This opens the gate again."
          : "It runs now, and so do the tasks that wait for it.",
  },
  steer: {
    label: "Steer",
    key: "s",
    done: "Sent to",
    note: "required",
    offered: ({ live }) => Boolean(live),
    explain: () => "The agent gets this while it works.",
  },
  hold: {
    label: "Hold",
    key: "h",
    done: "Held",
    offered: (task) => task.kind !== "gate" && isIn(task, "running", "queued", "blocked"),
    explain: () => "It stops, keeps an agent's edits, and waits until you retry it.",
  },
  stop: {
    label: "Stop",
    key: "x",
    done: "Stopped",
    offered: (task) => isIn(task, "running"),
    explain: () => "This ends the attempt, and the task fails. Other tasks carry on.",
  },
};

export const offeredFor = (task: TaskView, board: BoardView) =>
  (Object.entries(ACTIONS) as [Act["action"], Action][]).filter(([name, { offered }]) => {
    const isLead = task === board.lead;
    return offered(task, board) && (!isLead || name === "steer" || name === "allow" || name === "deny");
  });
