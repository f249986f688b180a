import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { ERROR_CODES, PROVIDER_PRESETS } from "@aw/subagent";
import { cleanEnvironment } from "@aw/testkit";
import { expect, test } from "vitest";
import { read } from "./stage.ts";

const cwd = fileURLToPath(new URL("..", import.meta.url));

test("the README's example runs", () => {
  const [, input] = read(cwd, "README.md").match(/```js\n(.*?)```/s);
  const options = { cwd, input, env: cleanEnvironment(), encoding: "utf8" };
  expect(execFileSync(process.execPath, ["--input-type=module"], options)).toBe("FIX THE DATE PARSER\n");
});

test("the docs list every error code, with whether a retry can help, and every preset", () => {
  const docs = read(cwd, "../../docs/agents.md").replace(/ +/g, " ");
  for (const [code, { retryable }] of Object.entries(ERROR_CODES)) {
    expect(docs).toContain(`| \`${code}\` | ${retryable ? "yes" : "no"} |`);
  }
  for (const name of Object.keys(PROVIDER_PRESETS)) expect(docs).toContain(`\`${name}\``);
});
