// The board's tools in the Anthropic SDK's tool loop. Reads ANTHROPIC_API_KEY and ANTHROPIC_BASE_URL.
import Anthropic from "@anthropic-ai/sdk";
import { betaTool } from "@anthropic-ai/sdk/helpers/beta/json-schema";
import { goal, modelName, report, tools } from "./host.js";

const mount = ({ name, description, inputSchema, execute }) =>
  betaTool({
    name,
    description,
    inputSchema,
    async run(input) {
      const { content, isError } = await execute(input);
      // The SDK hands a thrown error to the model as a failed tool call.
      if (isError) throw new Error(content);
      return content;
    },
  });

const answer = await new Anthropic().beta.messages.toolRunner({
  model: modelName,
  max_tokens: 4096,
  max_iterations: 30,
  tools: tools.map(mount),
  messages: [{ role: "user", content: goal }],
});
report(answer.content.map((block) => block.text ?? "").join(""));
