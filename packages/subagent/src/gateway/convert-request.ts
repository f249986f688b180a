import { createHash } from "node:crypto";
import type {
  LanguageModelV3CallOptions as CallOptions,
  LanguageModelV3FilePart as FilePart,
  LanguageModelV3Message as ModelMessage,
  LanguageModelV3TextPart as TextPart,
} from "@ai-sdk/provider";
import { readSignature } from "./signature.ts";

type Source = { type: "base64" | "text"; media_type: string; data: string } | { type: "url"; url: string };
type Block =
  | { type: "text"; text: string }
  | { type: "image" | "document"; source: Source }
  | { type: "thinking"; thinking: string; signature?: string }
  | { type: "tool_use"; id: string; name: string; input: unknown }
  | { type: "tool_result"; tool_use_id: string; content?: Content };
type Content = string | Block[];

/** The body of a call to Anthropic's Messages API. */
export interface MessagesRequest {
  model: string;
  stream?: boolean;
  system?: Content;
  messages: { role: "system" | "user" | "assistant"; content: Content }[];
  tools?: { name: string; description?: string; input_schema?: object }[];
  tool_choice?: { type: "auto" | "any" | "none" } | { type: "tool"; name: string };
}

/** It changes with every request, which would defeat the provider's prompt cache. */
const BILLING_HEADER = "x-anthropic-billing-header:";

/** OpenAI allows 64 plain characters, and the names of MCP tools can be longer. */
export function legalName(name: string): string {
  if (/^[\w-]{1,64}$/.test(name)) return name;
  return `${name.replace(/[^\w-]/g, "_").slice(0, 55)}_${createHash("sha256").update(name).digest("hex").slice(0, 8)}`;
}

/** A Messages request in the AI SDK's neutral form. */
export function toCallOptions({ system, messages, tools = [], tool_choice }: MessagesRequest): CallOptions {
  const instructions = textOf(
    blocksOf(system).filter((b) => !(b.type === "text" && b.text.startsWith(BILLING_HEADER))),
  );
  // Tools with no schema run on Anthropic's servers.
  const functions = tools.filter((tool) => tool.input_schema);
  return {
    prompt: [
      ...(instructions ? [{ role: "system" as const, content: instructions }] : []),
      // Many chat templates refuse a system message anywhere but first, so later ones are sent as the user's.
      ...messages.flatMap(({ role, content }) => (role === "assistant" ? fromAssistant : fromUser)(blocksOf(content))),
    ],
    tools: functions.map(({ name, description, input_schema = {} }) => ({
      type: "function",
      name: legalName(name),
      description,
      inputSchema: input_schema,
      strict: false,
    })),
    toolChoice: tool_choice && toolChoiceOf(tool_choice),
  };
}

function toolChoiceOf(choice: NonNullable<MessagesRequest["tool_choice"]>): CallOptions["toolChoice"] {
  if (choice.type === "tool") return { type: "tool", toolName: legalName(choice.name) };
  return { type: choice.type === "any" ? "required" : choice.type };
}

const blocksOf = (content: Content = []): Block[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : content;
const textOf = (blocks: Block[]) => blocks.flatMap((block) => (block.type === "text" ? block.text : [])).join("\n\n");

function fromUser(blocks: Block[]): ModelMessage[] {
  const results = blocks.filter((block) => block.type === "tool_result");
  const answers = results.map(({ tool_use_id, content }) => ({
    type: "tool-result" as const,
    toolCallId: tool_use_id,
    toolName: "",
    output: { type: "text" as const, value: textOf(blocksOf(content)) },
  }));
  // A tool's result can only be text, so its images follow as the user's.
  const attached = results.flatMap(({ content }) => blocksOf(content).filter(({ type }) => type !== "text"));
  const content = [...attached, ...blocks].flatMap(userPart);
  return [
    ...(answers.length > 0 ? [{ role: "tool" as const, content: answers }] : []),
    ...(content.length > 0 ? [{ role: "user" as const, content }] : []),
  ];
}

function userPart(block: Block): (TextPart | FilePart)[] {
  if (block.type === "text") return [{ type: "text", text: block.text }];
  if (block.type !== "image" && block.type !== "document") return [];
  const { source } = block;
  if (source.type === "text") return [{ type: "text", text: source.data }];
  if (source.type !== "url") return [{ type: "file", mediaType: source.media_type, data: source.data }];
  return [
    { type: "file", mediaType: block.type === "image" ? "image/*" : "application/pdf", data: new URL(source.url) },
  ];
}

type AssistantPart = Extract<ModelMessage, { role: "assistant" }>["content"][number];

function fromAssistant(blocks: Block[]): ModelMessage[] {
  const content = blocks.flatMap((block): AssistantPart[] => {
    if (block.type === "text") return [{ type: "text", text: block.text }];
    if (block.type === "tool_use") {
      return [{ type: "tool-call", toolCallId: block.id, toolName: legalName(block.name), input: block.input }];
    }
    if (block.type !== "thinking") return [];
    const providerOptions = readSignature(block.signature);
    return providerOptions ? [{ type: "reasoning", text: block.thinking, providerOptions }] : [];
  });
  return content.length > 0 ? [{ role: "assistant", content }] : [];
}
