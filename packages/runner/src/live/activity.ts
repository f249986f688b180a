import { statSync } from "node:fs";
import type { Contract } from "@aw/evidence";
import { readJournal } from "@aw/journal";
import type { RunEvent } from "../record/events.ts";
import { parseObject, readIfThere, readPart } from "./files.ts";
import { placesOf } from "./places.ts";

const TAIL_BYTES = 2048;
const LONGEST_LINE = 200;

/** What an agent's owner has seen of it so far. */
export interface AgentActivity {
  /** The call that has not returned yet. Null while the model is thinking. */
  readonly tool: { readonly name: string; readonly summary: string } | null;
  /** Null while unknown: without a provider's prices, an agent names its cost only at its end. */
  readonly usd: number | null;
  readonly tokens: number | null;
}

/** What a run is doing now. Its texts are an agent's or a command's own, so a view must escape them. */
export interface RunActivity extends AgentActivity {
  readonly stage: "starting" | "setup" | "working" | "checking";
  /** In one line: the tool call, the check, or the last thing that a command printed. It may be empty. */
  readonly doing: string;
}

/** Reads what the unsealed run in `dir` is doing, from any process. Its time does not grow with the run's output. */
export function activityOf(dir: string): RunActivity {
  const contract = parseObject<Contract>(readIfThere(`${dir}/contract.json`));
  const events = readJournal<RunEvent>(`${dir}/events.jsonl`);
  const log = events.findLast((event) => event.type === "spawned")?.log;
  const work = events.findLast((event) => event.type === "observed")?.work;
  const seen = parseObject<AgentActivity>(readIfThere(placesOf(dir).activity));
  // An agent's own total covers the earlier runs of its conversation too.
  const reported = contract?.retry_of === null && contract.continues === null ? work?.cost_usd : null;
  const spent = { tool: null, usd: seen?.usd ?? reported ?? null, tokens: seen?.tokens ?? null };

  if (!contract || log === undefined) return { ...spent, stage: "starting", doing: "" };
  if (log === "setup.log") return { ...spent, stage: "setup", doing: lastLine(`${dir}/${log}`) };
  const check = contract.checks[Number(log.match(/^check-(\d+)/)?.[1]) - 1];
  if (check || work) return { ...spent, stage: "checking", doing: [check ?? []].flat().join(" ") };
  if (seen?.tool)
    return { ...spent, stage: "working", tool: seen.tool, doing: `${seen.tool.name} ${seen.tool.summary}` };
  const printsText = (contract.agent?.kind ?? "command") === "command";
  return { ...spent, stage: "working", doing: printsText ? lastLine(`${dir}/${log}`) : "" };
}

function lastLine(path: string): string {
  const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  const tail = size > 0 ? readPart(path, Math.max(0, size - TAIL_BYTES), size) : "";
  return (tail.split(/[\r\n]/).findLast((line) => line.trim() !== "") ?? "").trim().slice(0, LONGEST_LINE);
}
