/** A tool call for which the agent needs consent. */
export interface PermissionRequest {
  id: string;
  tool: string;
  /** Its most telling argument, in one short line. */
  summary: string;
  input: unknown;
}

/** A tool call that has ended. */
export interface ToolReturn {
  tool: string;
  summary: string;
  input: unknown;
  failed: boolean;
}

/** The way into a running conversation. Each method says whether the agent could still be told. */
export interface Conversation {
  /** `id` is a UUID, which comes back through `onHeard`. */
  say(id: string, text: string): boolean;
  /** Ends the present turn. The agent then takes what it has been told, or waits until it is told something. */
  interrupt(): boolean;
  answer(request: string, verdict: { allow: true } | { allow: false; reason: string }): boolean;
}

/** Someone who stays with an agent while it works. With one, `claude` runs as a two-way conversation. */
export interface Attendant {
  /** The process is starting. `mask` hides the run's keys in a text. Only `claude` has a conversation. */
  onStart(line: { mask(text: string): string; conversation?: Conversation }): void;
  /** The agent has taken in what was said under `id`. */
  onHeard(id: string): void;
  /** The agent waits until this is answered, or withdrawn. */
  onPermission(request: PermissionRequest): void;
  onWithdrawn(request: string): void;
  onReturn(call: ToolReturn): void;
}
