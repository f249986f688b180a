import { type Contract, commandText, digest } from "@aw/evidence";
import type { RunFolder } from "./folder.ts";
import type { RunRequest } from "./request.ts";
import type { ReadyWork } from "./work.ts";

/** Records what the run is to do. `ready` is missing if the work cannot start. */
export function writeContract(folder: RunFolder, request: RunRequest, ready?: ReadyWork): void {
  const { work } = request;
  const agent = work.kind === "agent" ? work : undefined;
  const prompt = work.kind === "command" ? commandText(work.command) : (agent?.prompt ?? "");
  const contract: Contract = {
    schema: "aw/contract/v1",
    run: request.id,
    created_at: new Date().toISOString(),
    board: request.board,
    task: request.task,
    attempt: request.attempt,
    retry_of: request.retryOf,
    continues: request.continues?.run ?? null,
    base: request.base.id,
    agent: agent ? { name: agent.name, kind: agent.agent.kind } : null,
    argv: ready?.argv ?? [],
    env_names: ready?.envNames.toSorted() ?? [],
    prompt_sha256: digest(prompt),
    setup: request.setup?.run ?? null,
    copy: [...request.copy],
    scope: [...request.scope],
    changes: request.changes,
    checks: [...request.checks],
    limits: { timeout_ms: request.timeoutMs, usd: agent?.limits.usd ?? null, tokens: agent?.limits.tokens ?? null },
    sandbox: request.sandbox?.level ?? "none",
    commit_message: request.commitMessage,
  };
  folder.writeContract(contract, prompt);
}
