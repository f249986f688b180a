/** A turn in which the mock model runs a command. */
export const bash = (command) => ({ tool: "Bash", input: { command } });

/** What the model was last told that its tool calls returned. */
export const toolResults = (mock) =>
  mock.requests
    .at(-1)
    .body.messages.flatMap(({ content }) => content)
    .filter(({ type }) => type === "tool_result");
