// The lead's tools over MCP, against the protocol's own empty round trip on the same connection.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { awPath, compare, time } from "../harness.js";
import { repository } from "../repository.js";

export const section = "Boards";

export default async function* () {
  for (const size of [100, 1000]) {
    const client = new Client({ name: "bench", version: "0" });
    const args = [awPath, "mcp", "--board", "bench"];
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args, ...repository(1), stderr: "ignore" }),
    );
    const call = (name, input) => client.callTool({ name: `wf_task_${name}`, arguments: input });
    for (let n = 0; n < size; n++) await call("create", { subject: `Task ${n}` });
    for (const [name, input] of Object.entries({ create: { subject: "One more" }, list: {} })) {
      const sides = { aw: () => time(() => call(name, input)), baseline: () => time(() => client.ping()) };
      yield await compare({
        name: `MCP \`wf_task_${name}\`, ${size.toLocaleString("en")} tasks`,
        against: "ping",
        rounds: 51,
        ...sides,
      });
    }
    await client.close();
  }
}
