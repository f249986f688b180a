let serial = 0;
const newId = (prefix) => `${prefix}_mock${process.pid}x${++serial}`;

// Each dialect returns the reply twice: whole, and as stream events.
function anthropic(turn, model, { input, output }) {
  const content = [];
  if (turn.text !== undefined) content.push({ type: "text", text: turn.text });
  if (turn.tool) content.push({ type: "tool_use", id: newId("toolu"), name: turn.tool, input: turn.input ?? {} });
  const stop = { stop_reason: turn.tool ? "tool_use" : "end_turn", stop_sequence: null };
  const usage = { input_tokens: input, output_tokens: output };
  const whole = { id: newId("msg"), type: "message", role: "assistant", model, content, ...stop, usage };
  const opening = { ...whole, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } };
  const events = [{ type: "message_start", message: opening }];
  content.forEach((block, index) => {
    const [empty, delta] =
      block.type === "text"
        ? [{ text: "" }, { type: "text_delta", text: block.text }]
        : [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(block.input) }];
    events.push(
      { type: "content_block_start", index, content_block: { ...block, ...empty } },
      { type: "content_block_delta", index, delta },
      { type: "content_block_stop", index },
    );
  });
  events.push({ type: "message_delta", delta: stop, usage: { output_tokens: output } }, { type: "message_stop" });
  return { whole, events };
}

function openai(turn, model, { input, output }) {
  const items = [];
  if (turn.text !== undefined) {
    items.push({
      type: "message",
      id: newId("msg"),
      role: "assistant",
      content: [{ type: "output_text", text: turn.text }],
    });
  }
  if (turn.tool) {
    items.push({
      type: "function_call",
      id: newId("fc"),
      call_id: newId("call"),
      name: turn.tool,
      namespace: turn.namespace,
      arguments: JSON.stringify(turn.input ?? {}),
    });
  }
  const usage = { input_tokens: input, output_tokens: output, total_tokens: input + output };
  const whole = { id: newId("resp"), object: "response", model, status: "completed", output: items, usage };
  const events = [{ type: "response.created", response: { id: whole.id, model, status: "in_progress" } }];
  items.forEach((item, output_index) => {
    const isText = item.type === "message";
    events.push({ type: "response.output_item.added", output_index, item: isText ? { ...item, content: [] } : item });
    if (isText)
      events.push({
        type: "response.output_text.delta",
        output_index,
        item_id: item.id,
        content_index: 0,
        delta: turn.text,
      });
    events.push({ type: "response.output_item.done", output_index, item });
  });
  events.push({ type: "response.completed", response: whole });
  return { whole, events };
}

/** By the last segment of the request's path. */
export const dialects = new Map([
  ["messages", anthropic],
  ["responses", openai],
]);
