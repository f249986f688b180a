import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { detectSandbox } from "@aw/subagent";
import { cleanEnvironment, processesWith, scratch, writeFiles } from "@aw/testkit";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { credentialPaths } from "../src/sandbox/credentials.ts";
import { newRunId, noBwrap, read, sandboxFor, sh } from "./stage.ts";

/** A host folder with `files`, and a way to run scripts in a sandbox whose paths are relative to it. */
function host(files, wishes = {}) {
  const root = scratch();
  writeFiles(root, { "work/.keep": "", "home/.keep": "", ...files });
  const cwd = join(root, "work");
  const under = (paths = []) => paths.map((path) => join(root, path));
  const sandbox = sandboxFor(cwd, {
    writable: under(["work", ...(wishes.writable ?? [])]),
    readable: under(wishes.readable),
    hidden: under(wishes.hidden),
    caches: join(root, "caches"),
  });
  const env = { ...cleanEnvironment(join(root, "home")), R: root };
  const run = (script, more) => sh(script, { cwd, env, sandbox, ...more });
  const able = async (test, paths) => {
    const { stdout } = await run(`for p in ${paths.join(" ")}; do (${test}) >/dev/null 2>&1 && echo $p; done`);
    return stdout.split("\n").filter(Boolean);
  };
  return {
    root,
    env,
    sandbox,
    run,
    readable: (...paths) => able('cat "$R/$p"', paths),
    writable: (...paths) => able('echo x > "$R/$p"', paths),
  };
}

describe.skipIf(noBwrap)("bubblewrap", () => {
  test("it is detected by running it", async () => {
    expect(await detectSandbox(cleanEnvironment())).toEqual({ level: "bubblewrap" });
  });

  test("only writable paths and the caches take writes", async () => {
    const files = { "repo/objects/o": "", "repo/file": "", "state/key": "" };
    const { writable } = host(files, { readable: ["repo/objects"], hidden: ["state"] });
    const tried = ["work/a", "caches/a", "home/a", "repo/objects/a", "repo/file", "state/a", "a"];
    expect(await writable(...tried)).toEqual(["work/a", "caches/a"]);
  });

  test("the longest path decides, whatever the order", async () => {
    const files = { "s/key": "", "s/tree/a": "", "s/tree/secret": "", "s/tree/ro/a": "", "r/a": "", "r/no/a": "" };
    const { readable, writable } = host(files, {
      hidden: ["s/tree/secret", "r/no", "s", "absent"],
      readable: ["s/tree/ro", "r", "absent/too"],
      writable: ["s/tree", "also-absent"],
    });
    expect(await readable(...Object.keys(files))).toEqual(["s/tree/a", "s/tree/ro/a", "r/a"]);
    expect(await writable(...Object.keys(files))).toEqual(["s/tree/a"]);
  });

  test("the home folder is readable but for its credentials", async () => {
    const secret = [".ssh/id", ".aws/credentials", ".claude/.credentials.json", ".codex/auth.json", ".config/gh/hosts"];
    const files = Object.fromEntries([...secret, ".gitconfig", ".yarnrc.yml"].map((path) => [`home/${path}`, "x"]));
    const { readable } = host({ ...files, "home/.npmrc": "//host/:_authToken=x" });
    expect(await readable(...Object.keys(files), "home/.npmrc")).toEqual(["home/.gitconfig", "home/.yarnrc.yml"]);
  });

  test.each(["", "moved"])(
    "credentials are hidden where they usually are and where a variable says (%j)",
    async (to) => {
      const usual = ["home/.config/gcloud/token", "home/.codex/auth.json", "home/.claude/.credentials.json"];
      const moved = {
        XDG_CONFIG_HOME: "gh/hosts",
        CODEX_HOME: "auth.json",
        CLAUDE_CONFIG_DIR: ".credentials.json",
        GH_CONFIG_DIR: "hosts",
        GNUPGHOME: "key",
        CLOUDSDK_CONFIG: "token",
      };
      const elsewhere = to ? Object.entries(moved).map(([name, file]) => `home/${name}/${file}`) : [];
      const paths = [...usual, ...elsewhere, "home/open"];
      const { root, env, readable } = host(Object.fromEntries(paths.map((path) => [path, "x"])));
      onTestFinished(() => void vi.unstubAllEnvs());
      vi.stubEnv("HOME", env.HOME);
      for (const name of Object.keys(moved)) vi.stubEnv(name, to && join(root, "home", name));
      env.XDG_CONFIG_HOME = process.env.XDG_CONFIG_HOME;
      expect(await readable(...paths)).toEqual(["home/open"]);
    },
  );

  test("each file that KUBECONFIG lists is hidden, and a variable set to /dev/null hides nothing", async () => {
    const { root, readable } = host({ "home/one": "x", "home/two": "x", "home/open": "x" });
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv("KUBECONFIG", `${root}/home/one:${root}/home/two`);
    vi.stubEnv("AWS_SHARED_CREDENTIALS_FILE", "/dev/null");
    expect(await readable("home/one", "home/two", "home/open")).toEqual(["home/open"]);
    expect(credentialPaths(process.env)).not.toContain("/dev/null");
  });

  test("a credential can be shown on purpose, but never a hidden path", async () => {
    const wishes = { readable: ["home/.aws", "key"], hidden: ["key"] };
    const { readable } = host({ "home/.aws/config": "", key: "" }, wishes);
    expect(await readable("home/.aws/config", "key")).toEqual(["home/.aws/config"]);
  });

  test("the temp folder is private, and /run is empty", async () => {
    const { root, run, sandbox } = host({ note: "host" });
    const { stdout } = await run(
      `cat ${root}/note; echo mine > "$TMPDIR/made"; find /run -type s; echo $npm_config_cache`,
    );
    expect(stdout).toBe(`${root}/caches/npm\n`);
    expect(read(sandbox.temp, "made")).toBe("mine\n");
  });

  test("programs, their arguments and PATH stay readable under the temp folder, unless hidden", async () => {
    const files = { "a/tool": '#!/bin/sh\ncat "$@"; helper\n', "b/input": "input ", "state/key": "key " };
    const { root, run, env } = host(
      { ...files, "c/lib/helper": "#!/bin/sh\necho helped\n", "c/bin/.keep": "" },
      { hidden: ["state"] },
    );
    symlinkSync("../lib/helper", join(root, "c/bin/helper"));
    symlinkSync(join(root, "c"), join(root, "current"));
    const argv = ["a/tool", "b/input", "state/key"].map((path) => join(root, path));
    const { stdout } = await run("", { argv, env: { ...env, PATH: `${root}/current/bin:${root}/state:${env.PATH}` } });
    expect(stdout).toBe("input helped\n");
  });

  test("a home folder reached through a link keeps its credentials hidden", async () => {
    const { root, run, env } = host({ "home/.ssh/id": "key", "home/open": "open" });
    symlinkSync(join(root, "home"), join(root, "link"));
    const { stdout } = await run("cat ~/.ssh/id ~/open", { env: { ...env, HOME: join(root, "link") } });
    expect(stdout).toBe("open");
  });

  test("a link left in the private temp folder does not move the next command's mounts", async () => {
    const { root, run, sandbox } = host({});
    const elsewhere = scratch();
    symlinkSync(elsewhere, join(sandbox.temp, root.split("/")[2]));
    expect(await run("touch made")).toMatchObject({ exitCode: 0 });
    expect(existsSync(join(root, "work/made"))).toBe(true);
    expect(readdirSync(elsewhere)).toEqual([]);
  });

  test("even a daemon with no trace of the run dies with it", async () => {
    const marker = newRunId();
    await host({}).run(
      `env -i setsid sh -c 'touch up; sleep 600; : ${marker}' & while [ ! -e up ]; do sleep 0.01; done`,
    );
    expect(processesWith(marker)).toEqual([]);
  });

  test("a stop gives the confined process its grace", async () => {
    const stopper = new AbortController();
    const script = "trap 'sleep 0.1; echo bye; exit' TERM; echo ready; while :; do :; done";
    const result = await host({}).run(script, { signal: stopper.signal, onStdout: () => stopper.abort() });
    expect(result).toMatchObject({ ending: "stopped", stdout: "ready\nbye\n" });
  });
});

test.skipIf(process.platform !== "linux")("a missing or unusable bwrap is no sandbox, with the reason", async () => {
  const PATH = scratch();
  expect(await detectSandbox({ PATH })).toEqual({
    level: "none",
    reason: expect.stringContaining("Install bubblewrap"),
  });
  writeFiles(PATH, { bwrap: "#!/bin/sh\necho 'No permissions to create new namespace' >&2; exit 1\n" });
  expect(await detectSandbox({ PATH })).toEqual({ level: "none", reason: expect.stringContaining("No permissions") });
});

test.skipIf(noBwrap)("the other places where claude and codex keep secrets are hidden too", async () => {
  const [cwd, HOME] = [scratch(), scratch()];
  const secret = [".codex/.credentials.json", ".codex/.env", ".codex/shell_snapshots/a.sh", ".claude/session-env/a"];
  writeFiles(HOME, { ...Object.fromEntries(secret.map((path) => [path, "secret"])), ".codex/version.json": "open" });
  const options = { cwd, env: cleanEnvironment(HOME), sandbox: sandboxFor(cwd) };
  expect((await sh(`cd; cat ${secret.join(" ")} .codex/version.json`, options)).stdout).toBe("open");
});
