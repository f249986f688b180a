// The board's tools in the Vercel AI SDK's tool loop. Reads ANTHROPIC_API_KEY and ANTHROPIC_BASE_URL.
import { anthropic } from "@ai-sdk/anthropic";
import { generateText, jsonSchema, stepCountIs, tool } from "ai";
import { goal, modelName, report, tools } from "./host.js";

const mount = ({ description, inputSchema, execute }) =>
  tool({
    description,
    inputSchema: jsonSchema(inputSchema),
    execute,
    toModelOutput: ({ output }) => ({ type: output.isError ? "error-text" : "text", value: output.content }),
  });

const { text } = await generateText({
  model: anthropic(modelName),
  tools: Object.fromEntries(tools.map((each) => [each.name, mount(each)])),
  stopWhen: stepCountIs(30),
  prompt: goal,
});
report(text);
