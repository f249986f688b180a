import type { AgentEvent } from "../agents/activity.ts";
import type { Conversation } from "../agents/attendant.ts";
import type { McpServers, SubagentRequest } from "../agents/request.ts";
import type { SharedFile } from "../sandbox/sandbox.ts";

/** A checked request, with its defaults filled in. */
export interface Job extends SubagentRequest {
  hostEnv: NodeJS.ProcessEnv;
  runId: string;
  stateDir: string;
  /** The one part of `stateDir` that the agent can write. */
  home: string;
  /** The start of the argv. */
  program: string[];
  mcpServers: McpServers;
  readOnly: boolean;
}

/** Where an agent reaches its provider: a loopback address, and a token that dies with the run. */
export interface Endpoint {
  url: string;
  token: string;
}

/** How to start one run. Making it changes nothing on disk. */
export interface Launch {
  /** What follows `Job.program`. */
  args: string[];
  /** In place of `Job.prompt`. */
  prompt?: string;
  env?: Record<string, string>;
  /** More variables, for a run with a provider. */
  connect(endpoint: Endpoint): Record<string, string>;
  /** Contents by path, asked for just before the start. */
  files?(endpoint?: Endpoint): Record<string, string>;
  /** The user's login, for a run with no provider. */
  login?: Login;
  downgrade?: string;
  /** For usage that neither its output nor a gateway would show in time. */
  diary?: Diary;
  /** Folders that the program needs, which a sandbox would otherwise hide. */
  readable?: readonly string[];
}

/** Files of JSON lines in which an agent records its model calls as it goes. */
export interface Diary {
  folder: string;
  files: RegExp;
  readerOf(path: string): NonNullable<Adapter["read"]>;
}

export interface Login {
  env: Record<string, string>;
  shared: SharedFile[];
  readable: string[];
  writable: string[];
  /** Tokens to mask, besides those in the environment. */
  secrets: string[];
}

/** The line of JSON that says each thing to a running agent. */
export interface Speech {
  say(id: string, text: string): object;
  interrupt(id: string): object;
  answer(...answer: Parameters<Conversation["answer"]>): object;
}

/** Everything that is particular to one kind of agent. */
export interface Adapter {
  /** Throws a `Refusal` for what this kind cannot do. */
  launch(job: Job): Promise<Launch>;
  /** Translates one line of JSON. Without it, stdout is the answer and the exit code the verdict. */
  read?(event: object): AgentEvent[];
  /** Without it, the agent reads only its prompt. */
  speech?: Speech;
  /** Whether it can be held to this schema. One that it cannot goes into the prompt, and only the host checks it. */
  takesSchema?(schema: Record<string, unknown>): boolean;
  /** What stderr says when the conversation to resume does not exist. */
  unknownResume?: RegExp;
}
