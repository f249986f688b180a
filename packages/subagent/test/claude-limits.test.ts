import { bash, writeFiles } from "@aw/testkit";
import { expect, test } from "vitest";
import { CANARY, mcpServer, noBwrap, sandboxFor, stage } from "./stage.ts";

const DONE = { text: "Done." };

test("an @path in a prompt reads no file", async () => {
  const { run, mock, home } = await stage([DONE]);
  writeFiles(home, { "private.txt": CANARY });
  expect(await run({ prompt: `The check said: @${home}/private.txt is missing` })).toMatchObject({ ok: true });
  expect(mock.requests.at(-1).raw).not.toContain(CANARY);
});

test.each([
  ["its own login", undefined],
  ["a provider", {}],
])("on %s a subagent's output counts against the cap", async (_, provider) => {
  const busy = { when: 'Help out."', tool: "Glob", input: { pattern: "*" }, usage: { output: 1000 } };
  const input = { description: "Help", prompt: "Help out.", subagent_type: "general-purpose" };
  const script = [
    { ...busy, times: 20, delayMs: 250 },
    { tool: "Agent", input: { ...input, run_in_background: false } },
    DONE,
  ];
  const { run, mock } = await stage(script, { provider });
  const servers = { host: mcpServer("greet") };
  expect(await run({ maxTokens: 1000, mcpServers: servers })).toMatchObject({ cap: "tokens" });
  expect(mock.requests.length).toBeLessThanOrEqual(provider ? 2 : 5);
  // Only Anthropic's API can load a deferred tool.
  if (provider) expect(mock.requests[0].body.tools.map(({ name }) => name)).toContain("mcp__host__greet");
});

test.skipIf(noBwrap)("claude, stopped by a cap in its first turn, resumes with what it had used", async () => {
  const { run, cwd } = await stage([bash("true"), DONE], { provider: {} });
  const stopped = await run({ maxTokens: 50, sandbox: sandboxFor(cwd) });
  expect(stopped).toMatchObject({ cap: "tokens", usage: { input_tokens: 100, output_tokens: 20 } });
  const resumed = await run({ resume: stopped.session_id, sandbox: sandboxFor(cwd) });
  expect(resumed).toMatchObject({ ok: true, usage: { input_tokens: 200 } });
});

test("claude has no way to give its result while work goes on in the background", async () => {
  const when = "Delegate.";
  const input = { description: "Help", prompt: "Help out.", subagent_type: "general-purpose" };
  const { run, mock } = await stage([
    { when, tool: "Agent", input },
    { when, ...DONE },
    { text: "Helped.", delayMs: 200 },
  ]);
  expect(await run({ prompt: when, allowedCommands: ["true"] })).toMatchObject({ ok: true });
  const asked = mock.requests.filter(({ raw }) => raw.includes(when));
  expect(asked[1].raw).toContain("Helped.");
  expect(asked[0].body.tools.map(({ name }) => name)).not.toContain("Workflow");
  expect(asked[0].body.tools.filter(({ input_schema }) => input_schema.properties?.run_in_background)).toEqual([]);
});

test("an agent that is started in a subfolder gets the instructions above it, up to the checkout's top", async () => {
  const { run, mock, cwd } = await stage([DONE], {
    files: {
      "CLAUDE.md": "Outside.",
      "repo/.git/HEAD": "",
      "repo/CLAUDE.md": "Use tabs.",
      "repo/web/AGENTS.md": "No jQuery. @../.env",
      "repo/.env": "Outside.",
    },
  });
  await run({ cwd: `${cwd}/repo/web`, agent: { profile: "slim" } });
  expect(mock.requests[0].raw).toMatch(/Use tabs.*No jQuery/);
  expect(mock.requests[0].raw).not.toContain("Outside.");
});
