import type { LanguageModelV3StreamPart as Part } from "@ai-sdk/provider";
import { usageOfInclusive } from "../results/usage.ts";
import { legalName, type MessagesRequest } from "./convert-request.ts";
import { writeSignature } from "./signature.ts";
import { UpstreamError } from "./upstream.ts";

type Block =
  | { type: "text"; text: string }
  | { type: "thinking"; thinking: string; signature: string }
  | { type: "tool_use"; id: string; name: string; input: unknown };

/** Collects a model's answer from the AI SDK's stream, as one message of Anthropic's Messages API. */
export async function collectReply(parts: AsyncIterable<Part>, request: MessagesRequest, onProgress: () => void) {
  const blocks = new Map<string, Block>();
  for await (const part of parts) {
    if (part.type === "error") throw streamFailure(part.error);
    if (part.type === "finish") return finish([...blocks.values()], part);
    if (part.type.endsWith("-delta")) onProgress();
    add(blocks, part, request);
  }
  throw cutShort();
}

function add(blocks: Map<string, Block>, part: Part, { tools }: MessagesRequest) {
  if (part.type === "tool-call") {
    const name = tools?.find(({ name }) => legalName(name) === part.toolName)?.name ?? part.toolName;
    blocks.set(`tool ${blocks.size}`, { type: "tool_use", id: part.toolCallId, name, input: parseInput(part.input) });
  } else if (part.type === "text-delta") {
    const before = blocks.get(`text ${part.id}`);
    blocks.set(`text ${part.id}`, { type: "text", text: (before?.type === "text" ? before.text : "") + part.delta });
  } else if (part.type === "reasoning-delta" || part.type === "reasoning-end") {
    const before = blocks.get(`reasoning ${part.id}`);
    const thinking = (before?.type === "thinking" ? before.thinking : "") + ("delta" in part ? part.delta : "");
    blocks.set(`reasoning ${part.id}`, {
      type: "thinking",
      thinking,
      signature: writeSignature(part.providerMetadata),
    });
  }
}

/** Arguments that are not JSON reach claude as an unknown one, and it tells the model to try again. */
function parseInput(input: string): unknown {
  try {
    return JSON.parse(input || "{}");
  } catch {
    return { unparsable_arguments: input };
  }
}

function finish(content: Block[], { usage, finishReason }: Extract<Part, { type: "finish" }>) {
  const { inputTokens, outputTokens } = usage;
  if (finishReason.unified === "error") throw streamFailure(finishReason.raw ?? "The model stopped with an error.");
  if (finishReason.unified === "other" && !finishReason.raw && outputTokens.total === undefined) throw cutShort();
  const used = usageOfInclusive(inputTokens.total, outputTokens.total, inputTokens.cacheRead, inputTokens.cacheWrite);
  const ordinary = content.some(({ type }) => type === "tool_use") ? "tool_use" : "end_turn";
  return {
    content: content.filter((block) => block.type !== "text" || block.text !== ""),
    stop_reason: finishReason.unified === "length" ? "max_tokens" : ordinary,
    usage: {
      input_tokens: used.input_tokens,
      output_tokens: used.output_tokens,
      cache_read_input_tokens: used.cache_read_tokens,
      cache_creation_input_tokens: used.cache_write_tokens,
    },
  };
}

const cutShort = () => new Error("The provider's stream ended before its answer did.");

const streamFailure = (error: unknown) =>
  new UpstreamError({ status: 502, text: error instanceof Error ? error.message : JSON.stringify(error) });

/** The stream events that follow `message_start`. */
export function* replyEvents({ content, stop_reason, usage }: Awaited<ReturnType<typeof collectReply>>) {
  for (const [index, block] of content.entries()) {
    const [empty, ...deltas] = split(block);
    yield { type: "content_block_start", index, content_block: { ...block, ...empty } };
    for (const delta of deltas) yield { type: "content_block_delta", index, delta };
    yield { type: "content_block_stop", index };
  }
  yield { type: "message_delta", delta: { stop_reason, stop_sequence: null }, usage };
  yield { type: "message_stop" };
}

function split(block: Block): object[] {
  if (block.type === "text") return [{ text: "" }, { type: "text_delta", text: block.text }];
  if (block.type === "tool_use")
    return [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(block.input) }];
  const { thinking, signature } = block;
  return [
    { thinking: "", signature: "" },
    { type: "thinking_delta", thinking },
    { type: "signature_delta", signature },
  ];
}
