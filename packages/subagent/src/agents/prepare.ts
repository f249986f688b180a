import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { Job } from "../kinds/adapter.ts";
import { adapterOf } from "../kinds/index.ts";
import { addedKind } from "../kinds/registry.ts";
import { findProgram } from "../process/find-program.ts";
import { providerModel } from "../providers/provider.ts";
import { failureFrom, Refusal, type SubagentFailure, type SubagentResult } from "../results/result.ts";
import { sandboxVariables } from "../sandbox/confine.ts";
import type { Agent } from "./agent.ts";
import { checkRequest, type SubagentRequest } from "./request.ts";
import { runJob } from "./run.ts";
import { compileSchema } from "./structured.ts";
import { environmentFor } from "./surroundings.ts";

/** A run that is ready and has not started. Neither its argv nor its names hold a key. */
export interface PreparedSubagent {
  ok: true;
  argv: string[];
  envNames: string[];
  /** Never rejects. */
  run(): Promise<SubagentResult>;
}

/** Runs an agent to its end. It never rejects: every outcome is a result. */
export async function runSubagent(request: SubagentRequest): Promise<SubagentResult> {
  const prepared = await prepareSubagent(request);
  return prepared.ok ? prepared.run() : prepared;
}

/** Checks a request and says what it would run. No file is written and no provider key is read until `run`. */
export const prepareSubagent = (request: SubagentRequest): Promise<PreparedSubagent | SubagentFailure> =>
  prepare(request).catch(failureFrom);

async function prepare(request: SubagentRequest): Promise<PreparedSubagent> {
  checkRequest(request);
  const job = jobFor(withUsableSchema(request));
  // What an interactive agent prints is a picture, and not a stream of events.
  const adapter = job.terminal ? { launch: adapterOf(job.agent.kind).launch } : adapterOf(job.agent.kind);
  const launch = await adapter.launch(job);
  const env = environmentFor(job, launch, job.provider && { url: "", token: "" });
  const [name = ""] = job.program;
  if (!findProgram(name, env, job.cwd)) throw new Refusal("FINGERPRINT_STALE", `The program ${name} was not found.`);
  const checkAnswer = request.schema && (await compileSchema(request.schema));

  const added = [
    "AW_RUN_ID",
    "AW_SPAWN_IDS",
    ...Object.keys(job.sandbox ? sandboxVariables(job.sandbox, job.cwd) : {}),
  ];
  async function run() {
    try {
      return await runJob({ job, adapter, launch, checkAnswer });
    } finally {
      if (!request.stateDir) rmSync(job.stateDir, { recursive: true, force: true });
    }
  }
  return {
    ok: true,
    argv: [...job.program, ...launch.args],
    envNames: [...new Set([...Object.keys(env), ...added])].sort(),
    run: () => run().catch(failureFrom),
  };
}

function withUsableSchema(request: SubagentRequest): SubagentRequest {
  const { schema, prompt, agent } = request;
  if (!schema || (adapterOf(agent.kind).takesSchema?.(schema) ?? true)) return request;
  const text = JSON.stringify(schema);
  const asked = `${prompt}\n\nYour final answer must be JSON alone, to this schema:\n\n${text}\n`;
  return { ...request, schema: undefined, prompt: prompt.includes(text) ? prompt : asked };
}

function jobFor(request: SubagentRequest): Job {
  const { agent, provider } = request;
  const stateDir = resolve(request.stateDir ?? join(tmpdir(), `aw-agent-${randomUUID()}`));
  const model = request.model ?? agent.model;
  return {
    ...request,
    cwd: resolve(request.cwd),
    hostEnv: request.hostEnv ?? process.env,
    runId: request.runId ?? randomUUID(),
    stateDir,
    home: join(stateDir, agent.kind),
    program: programOf(agent),
    model: provider ? providerModel(provider, model) : model,
    sandbox: agent.sandbox === "off" ? undefined : request.sandbox,
    mcpServers: { ...agent.mcp, ...request.mcpServers },
    readOnly: agent.profile === "slim-ro",
  };
}

/** The start of an agent's argv. */
export function programOf({ kind, command }: Agent): string[] {
  if (typeof command !== "string") return [...(command ?? addedKind(kind)?.command ?? [kind])];
  return kind === "command" ? ["sh", "-c", command] : ["sh", "-c", `${command} "$@"`, kind];
}
