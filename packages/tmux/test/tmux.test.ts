import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { cleanEnvironment, hasProgram, scratch, until } from "@aw/testkit";
import { Tmux } from "@aw/tmux";
import { describe, expect, onTestFinished, test } from "vitest";

const CAT = { argv: ["cat"] };

function privateServer() {
  const dir = scratch();
  const tmux = new Tmux({ socket: join(dir, "socket"), config: "/dev/null", env: cleanEnvironment() });
  onTestFinished(() => tmux.kill());
  return { tmux, dir };
}

const textOf = (file) => (existsSync(file) ? readFileSync(file, "utf8") : "");

describe.skipIf(!hasProgram("tmux"))("with a real server", () => {
  test("names, titles, folders, arguments and input stay text", async () => {
    const { tmux, dir } = privateServer();
    const names = [
      "a b",
      "a.b",
      "a:b",
      "a_b",
      "#{host}",
      "#(touch ran)",
      "#[fg=red]",
      "a;",
      ";",
      "a\\;",
      "-t",
      "$1 %41 é",
    ];
    for (const name of names) {
      const cwd = join(dir, name);
      mkdirSync(cwd);
      const argv = ["sh", "-c", 'printf "%s|%s|" "$0" "$GIVEN" > seen; cat >> seen', name];
      const session = tmux.session(name);
      await session.start(CAT);
      const pane = await session.addWindow(name, { argv, cwd, env: { GIVEN: name } });
      await pane.setTitle(name);
      await pane.record(join(cwd, name));
      await pane.type(name);
      await pane.press("Enter");
      await until(() => textOf(join(cwd, "seen")).endsWith("\n") && textOf(join(cwd, name)).includes(name));
      expect(textOf(join(cwd, "seen"))).toBe(`${name}|${name}|${name}\n`);
      expect([await pane.title(), (await session.windows())[1].name]).toEqual([name, name]);
    }
    expect((await tmux.sessions()).map(({ name }) => name).sort()).toEqual(names.toSorted());
  });

  test("a session is found by its whole name, and one that has gone is empty", async () => {
    const { tmux } = privateServer();
    expect(await tmux.sessions()).toEqual([]);
    const pane = await tmux.session("build-all").start(CAT);
    await pane.split(CAT);
    await tmux.session("build").kill();
    expect(await tmux.session("build").panes()).toEqual([]);
    expect(await tmux.session("build-all").panes()).toHaveLength(2);
    await expect(tmux.session("build-all").start(CAT)).rejects.toMatchObject({ code: "TMUX_FAILED" });
    await pane.kill();
    await expect(pane.capture()).rejects.toMatchObject({ code: "TMUX_GONE" });
  });

  test("capture reaches into the history", async () => {
    const pane = await privateServer()
      .tmux.session("count")
      .start({ argv: ["sh", "-c", "seq 100; cat"] }, { rows: 10 });
    await until(async () => (await pane.capture()).endsWith("100"));
    expect((await pane.capture({ lines: 30 })).split("\n")).toEqual(Array.from({ length: 30 }, (_, n) => `${71 + n}`));
  });
});

test("a missing tmux is named", async () => {
  const tmux = new Tmux({ socket: join(scratch(), "socket"), env: { PATH: scratch() } });
  await expect(tmux.sessions()).rejects.toMatchObject({ code: "TMUX_MISSING" });
});
