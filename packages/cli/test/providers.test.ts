import { once } from "node:events";
import { existsSync, lstatSync, mkdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { awPath, makeProject, writeFiles } from "@aw/testkit";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";

const KEY = "made-up-5d1e0c77";
const LOCAL = ["--base-url", "http://127.0.0.1:9", "--model", "m"];
const configOf = ({ home }) => readFileSync(join(home, "config.toml"), "utf8");
const add = (project, name, ...flags) => project.json("provider", "add", name, ...flags);

/** A provider on loopback that lists one model for KEY, and quotes any other key. */
async function modelList() {
  const server = createServer(({ headers }, response) => {
    const isKnown = headers["x-api-key"] === KEY;
    response.writeHead(isKnown ? 200 : 401, { "content-type": "application/json" });
    response.end(
      JSON.stringify(isKnown ? { data: [{ id: "m" }] } : { error: { message: `No: ${headers["x-api-key"]}` } }),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

test.each(["\n", "\r\n"])(
  "adding and removing a provider keeps every other line, and a linked file linked (%j)",
  async (end) => {
    const project = makeProject();
    const mine = ["# Mine.", "[checks]  # named", 'odd = """', "[providers.acme]", '"""', "", "# The end.", ""].join(
      end,
    );
    writeFiles(project.side, { "dotfiles.toml": mine });
    mkdirSync(project.home);
    symlinkSync(join(project.side, "dotfiles.toml"), join(project.home, "config.toml"));

    const added = await add(
      project,
      "acme",
      ...LOCAL,
      "--keyless",
      "--default",
      "--input-price",
      "1",
      "--output-price",
      "2",
    );
    expect(added.providers).toMatchObject([{ name: "acme", default: true, prices: { input: 1, output: 2 } }]);
    expect(configOf(project)).toContain(mine);
    expect(await project.json("provider", "rm", "acme")).toMatchObject({ exitCode: 0, providers: [] });
    expect(configOf(project).trim()).toBe(mine.trim());
    expect(lstatSync(join(project.home, "config.toml")).isSymbolicLink()).toBe(true);
  },
);

test("a key from stdin is stored privately and apart from the configuration, is what the provider gets, and goes with it", async () => {
  const project = makeProject();
  const args = [
    "provider",
    "add",
    "acme",
    "--base-url",
    await modelList(),
    "--model",
    "m",
    "--fast-model",
    "gone",
    "--key-stdin",
  ];
  await project.start(args, { stdin: "pipe", input: `${KEY}\r\n` });
  const stored = join(project.home, "keys/providers/acme");
  expect([configOf(project).includes(KEY), statSync(stored).mode & 0o777]).toEqual([false, 0o600]);
  expect(await project.json("provider", "test")).toMatchObject({ exitCode: 0, models: ["m"], unlisted: ["gone"] });

  await project.start([...args, "--replace"], { stdin: "pipe", input: "wrong-key-one\nwrong-key-two\n" });
  expect(configOf(project)).toContain('key_rotation = "round_robin"');
  const refused = await project.aw("provider", "test", "acme");
  expect(refused).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("KEY_INVALID") });
  expect(refused.all).not.toContain("wrong-key");
  await project.aw("provider", "rm", "acme");
  expect(existsSync(stored)).toBe(false);
});

test("a preset needs only a model, and given another address keeps nothing of its own host", async () => {
  const project = makeProject();
  await add(project, "local", "--preset", "deepseek", ...LOCAL);
  expect(configOf(project)).not.toContain("deepseek.com");
  expect((await add(project, "ollama", "--model", "m")).providers[1]).toMatchObject({ secret_backend: "none" });
});

test("providers added at the same moment are all kept", async () => {
  const project = makeProject();
  await Promise.all([..."abcd"].map((name) => add(project, name, ...LOCAL, "--keyless")));
  expect((await project.json("provider", "list")).providers.map(({ name }) => name).sort()).toEqual([..."abcd"]);
});

test("a refused change names its cure, never repeats a key, and leaves the file as it was", async () => {
  const project = makeProject(undefined, { env: { ACME_KEY: "plainkey123" } });
  const table = '{ base_url = "http://127.0.0.1:9", default_model = "m", secret_backend = "none" }';
  project.configure(
    `providers = { used = ${table}, inline = ${table} }\n[agents.a]\nkind = "claude"\nprovider = "used"`,
  );
  const before = configOf(project);
  const cases = [
    [["add", "acme", ...LOCAL], /needs a key/],
    [["add", "acme", ...LOCAL, "--key-env", "plainkey123"], /not its value/],
    [["add", "acme", ...LOCAL, "--key-file", "plainkey123"], /does not exist/],
    [["add", "acme", "--preset", "olama"], /Did you mean "ollama"/],
    [["add", "used", ...LOCAL, "--keyless"], /--replace/],
    [["add", "acme", ...LOCAL, "--keyless"], /table of its own/],
    [["rm", "inline"], /table of its own/],
    [["rm", "used"], /agents use "used": a/],
  ];
  for (const [args, cure] of cases) {
    const { exitCode, all } = await project.aw("provider", ...args);
    expect([exitCode, all, all.includes("plainkey123")]).toEqual([2, expect.stringMatching(cure), false]);
  }
  expect(configOf(project)).toBe(before);
});

test("a cc-fleet file is imported once, with its default, and a ChatGPT login becomes a codex agent", async () => {
  const project = makeProject();
  const entry = (name, backend) =>
    `[${name}]\nbase_url = "http://127.0.0.1:9"\ndefault_model = "m"\nsecret_backend = "${backend}"\nsecret_ref = "k"\nadded_at = 2026-01-02T03:04:05Z\n`;
  project.write({
    "providers.toml": `\ufeffversion = 1\ndefault_provider = "one"\n${entry("one", "file")}${entry("gpt", "codex-oauth")}`,
  });
  const notices = [expect.stringContaining("codex login")];
  const imported = () => project.json("provider", "import", "providers.toml");
  expect(await imported()).toMatchObject({
    providers: ["one"],
    agents: ["one", "gpt"],
    default_provider: "one",
    notices,
  });
  const once = configOf(project);
  expect(await imported()).toMatchObject({ exitCode: 0, providers: [], agents: [], notices });
  expect(configOf(project)).toBe(once);
});

test("doctor reports on each provider's key without running its command", async () => {
  const project = makeProject(undefined, { env: { SET_KEY: KEY } });
  project.configure('default_provider = "absent"');
  await add(project, "set", ...LOCAL, "--key-env", "SET_KEY");
  await add(project, "unset", ...LOCAL, "--key-env", "UNSET_KEY");
  await add(project, "asks", ...LOCAL, "--key-command", `touch ${project.signals}/ran`);
  const { findings } = await project.json("doctor");
  expect(findings.filter(({ name }) => name.includes("provider")).map(({ name, level }) => `${name} ${level}`)).toEqual(
    ["provider set ok", "provider unset warning", "provider asks ok", "default provider warning"],
  );
  expect(project.signal("ran")).toBeUndefined();
});

test.each([
  ['default_provider =\u00a0"a"', /:1:19 .*special space/],
  ["default_provider = \u201ca\u201d", /curly quotes/],
  ["```toml", /Markdown fence/],
])("what pasting leaves in a configuration is named (%#)", async (text, cure) => {
  const project = makeProject();
  project.configure(text);
  expect(await project.aw("provider", "list")).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(cure) });
});

test("a configuration that does not fit on the disk leaves the old one whole", async () => {
  const project = makeProject();
  const mine = "# Mine.\n".repeat(1000);
  writeFiles(project.home, { "config.toml": mine });
  // A limit on a file's size cuts a write short, as a full disk does.
  const limited = ["-c", 'ulimit -f 4; exec "$@"', "sh", process.execPath, awPath];
  const args = [...limited, "provider", "add", "acme", ...LOCAL, "--keyless"];
  const { stderr } = await execa("sh", args, { cwd: project.side, env: project.env, extendEnv: false, reject: false });
  expect(configOf(project)).toBe(mine);
  expect(stderr).toContain("EFBIG");
});
