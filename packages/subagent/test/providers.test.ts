import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import {
  importCcFleet,
  PROVIDER_PRESETS,
  probeProvider,
  providerSchema,
  secretFiles,
  selectProvider,
} from "@aw/subagent";
import { cleanEnvironment, scratch, writeFiles } from "@aw/testkit";
import { expect, onTestFinished, test } from "vitest";
import { CANARY, providerAt, scripted } from "./stage.ts";

/** Lists one model to a caller with CANARY as its key, and echoes any other key in its refusal. */
async function startModelList() {
  const server = createServer(({ headers, url }, response) => {
    if (url !== "/v1/models") response.writeHead(404).end();
    else if (headers["x-api-key"] === CANARY) response.end('{"data":[{"id":"acme-large"}]}');
    else response.writeHead(401).end(`no such key: ${headers["x-api-key"]}`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

const answersTo = (args) => `#!/bin/sh\n[ "$*" = "${args}" ] && printf '${CANARY}\\nnotes\\n'`;

test.each([
  ["file", "~/key"],
  ["file", "keys.json"],
  ["env", "ACME_KEY"],
  ["command", "cat ~/key"],
  ["pass", "ai/acme"],
  ["1password", "op://ai/acme/key"],
  ["vault", "secret/acme#token"],
  ["keyring", "service acme account me"],
])("a key is read from %s (%s)", async (secret_backend, secret_ref) => {
  const env = { ...cleanEnvironment(), ACME_KEY: CANARY };
  writeFiles(env.HOME, {
    key: `${CANARY}\n`,
    "keys.json": JSON.stringify([{ key: "retired", enabled: false }, { key: CANARY }]),
    "bin/pass": answersTo("show ai/acme"),
    "bin/op": answersTo("read op://ai/acme/key"),
    "bin/vault": answersTo("kv get -field=token secret/acme"),
    "bin/secret-tool": answersTo("lookup service acme account me"),
    "bin/security": answersTo("find-generic-password -w -s acme -a me"),
  });
  const provider = providerAt(await startModelList(), { secret_backend, secret_ref });
  const result = await probeProvider(provider, { ...env, PATH: `${env.HOME}/bin:${env.PATH}` });
  expect(result).toEqual({ ok: true, models: ["acme-large"] });
});

test.each([
  ["file", "absent", "ENOENT"],
  ["env", CANARY, "missing or empty"],
  ["command", `echo ${CANARY}; exit 4`, "exit code 4"],
  ["command", `echo '["${CANARY}'`, "SyntaxError"],
  ["command", `echo Bearer ${CANARY}`, "characters"],
])("an unreadable key from %s fails with the cause and no secret (%#)", async (secret_backend, secret_ref, cause) => {
  const result = await probeProvider(
    providerAt(await startModelList(), { secret_backend, secret_ref }),
    cleanEnvironment(),
  );
  expect(result).toMatchObject({ error_code: "KEY_INVALID", error_msg: expect.stringContaining(cause) });
  expect(JSON.stringify(result)).not.toContain(CANARY);
});

test("a probe stops a run with a bad key before the agent starts, and passes a provider with no list", async () => {
  const url = await startModelList();
  const request = { probe: true, hostEnv: { ...cleanEnvironment(), ACME_KEY: "a-wrong-key" } };
  const refused = await scripted("command", "echo ran", { ...request, provider: providerAt(url) });
  expect(refused).toMatchObject({ error_code: "KEY_INVALID", exit_code: null, detail: "no such key: [masked]" });
  const unlisted = await scripted("command", "echo ran", { ...request, provider: providerAt(`${url}/other`) });
  expect(unlisted).toMatchObject({ result: "ran" });
});

test("key files are named so that sandboxes can hide them", () => {
  const provider = providerAt("http://127.0.0.1:1", { secret_backend: "file", secret_ref: ["~/a", "/b"] });
  expect(secretFiles(provider, { HOME: "/home/me" })).toEqual(["/home/me/a", "/b"]);
});

const on = providerAt("http://127.0.0.1:1");
const off = { ...on, enabled: false };

test.each([
  [{ providers: { a: on, b: on }, default_provider: "a" }, "b", { name: "b" }],
  [{ providers: { a: on, b: on }, default_provider: "a" }, undefined, { name: "a" }],
  [{ providers: { a: off, b: on } }, undefined, { name: "b" }],
  [{ providers: { a: on } }, "claude", { ok: true, name: "claude" }],
  [{ providers: { a: on } }, "constructor", { error_code: "UNKNOWN_PROVIDER" }],
  [{ providers: { a: off } }, "a", { error_code: "PROVIDER_DISABLED" }],
  [{ providers: { a: on, b: on } }, undefined, { error_code: "NO_DEFAULT_PROVIDER" }],
  [{ providers: {} }, undefined, { error_code: "NO_DEFAULT_PROVIDER" }],
  [{ providers: { a: off, b: on }, default_provider: "a" }, undefined, { error_code: "DEFAULT_PROVIDER_DISABLED" }],
  [{ providers: { a: on }, default_provider: "b" }, undefined, { error_code: "DEFAULT_PROVIDER_UNKNOWN" }],
  [{ providers: { a: on }, default_provider: "claude" }, undefined, { error_code: "DEFAULT_PROVIDER_RESERVED" }],
])("the named provider comes first, then the default, then the only one (%#)", (config, name, expected) => {
  expect(selectProvider(config, name)).toMatchObject(expected);
});

test.each([
  [{ base_url: "acme.example" }, "base_url"],
  [{ secret_ref: undefined }, "secret_ref"],
  [{ upstream_url: "https://acme.example" }, "upstream_url"],
  [{ upstream_url: "http://acme.example", protocol: "openai-chat" }, "upstream_url"],
  [{ upstream_url: "http:", protocol: "openai-chat" }, "upstream_url"],
  [{ prices: { input: 1 } }, "prices"],
])("a provider with %j is refused", (change, key) => {
  expect(providerSchema.safeParse({ ...on, ...change }).error.issues[0].path[0]).toBe(key);
});

test.each(Object.entries(PROVIDER_PRESETS))("the preset %s needs only a model", (_, preset) => {
  expect(providerSchema.safeParse({ ...preset, default_model: "m" }).error).toBeUndefined();
});

const table = (name, more) => `[${name}]
base_url = "http://127.0.0.1:1"
models_endpoint = "http://127.0.0.1:1/models"
default_model = "${name}-large"
enabled = true
added_at = 2026-01-02T03:04:05Z
${more}
`;
const IN_FILE = 'secret_backend = "file"\nsecret_ref = "the.key"';

test("a cc-fleet file becomes providers and agents, and its keys stay where they are", async () => {
  const dir = scratch();
  writeFiles(dir, {
    "secrets/many.keys.json": "[]",
    "providers.toml": `version = 1\ndefault_provider = "one"
${table("one", `${IN_FILE}\neffort = ""\ndefault_permission = "plan"`)}
${table("many", `${IN_FILE}\nkey_rotation = "random"\nprotocol = "openai-chat"\nupstream_url = "https://acme.example/v1"`)}
${table("gpt", 'secret_backend = "codex-oauth"\nsecret_ref = "x"')}`,
  });
  const { providers, agents, default_provider, notices } = await importCcFleet(join(dir, "providers.toml"));
  expect(Object.keys(providers)).toEqual(["one", "many"]);
  expect(providers.one.secret_ref).toBe(join(dir, "secrets/the.key"));
  expect(providers.many).toMatchObject({
    base_url: "https://acme.example/v1",
    secret_ref: join(dir, "secrets/many.keys.json"),
  });
  expect(agents).toMatchObject({
    one: { kind: "claude", provider: "one" },
    gpt: { kind: "codex", model: "gpt-large" },
  });
  expect([default_provider, notices]).toEqual(["one", [expect.stringContaining("codex login")]]);
});

test.each([
  ["version = 2", "version = 1"],
  ["version = ", "Invalid TOML"],
  [`version = 1\n${table("claude", IN_FILE)}`, "cannot name a provider"],
  [`version = 1\n${table("one", `${IN_FILE}\neffort = "huge"`)}`, "one.effort"],
])("an invalid cc-fleet file is refused with the cause (%#)", async (text, cause) => {
  const dir = scratch();
  writeFiles(dir, { "providers.toml": text });
  const refusal = { code: "SUBAGENT_BAD_ARGS", message: expect.stringContaining(cause) };
  await expect(importCcFleet(join(dir, "providers.toml"))).rejects.toMatchObject(refusal);
});
