import { cpSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { cleanEnvironment, hasProgram, installTarballs, runReadmeExample } from "@aw/testkit";
import { execa } from "execa";
import { expect, test } from "vitest";

test.skipIf(!hasProgram("tmux"))(
  "a loop of one's own runs, shows, seals, verifies and queries three tasks with the packed libraries alone",
  { timeout: 300_000 },
  async () => {
    // The workspace's binary, so that SQLite is not compiled a second time.
    const sqlite = realpathSync("packages/index/node_modules/better-sqlite3");
    const { version } = JSON.parse(readFileSync(join(sqlite, "package.json"), "utf8"));
    const names = ["board", "evidence", "index", "journal", "subagent", "tmux"];
    const project = await installTarballs(names, ["--ignore-scripts", `better-sqlite3@${version}`]);
    const binary = "build/Release/better_sqlite3.node";
    cpSync(join(sqlite, binary), join(project, "node_modules/better-sqlite3", binary));
    expect(readdirSync(join(project, "node_modules/@aw"))).toEqual(names);

    cpSync("examples/own-loop/main.js", join(project, "main.js"));
    const { stdout } = await execa(process.execPath, ["main.js", "s"], {
      cwd: project,
      env: cleanEnvironment(),
      extendEnv: false,
      lines: true,
    });
    expect(stdout.slice(0, 4).sort()).toEqual([
      "shown     parse: PARSE",
      "shown     print: PRINT",
      "verified  parse: 0 faults",
      "verified  print: 0 faults",
    ]);
    expect(stdout.slice(4)).toEqual([
      "shown     release: RELEASE AFTER PARSE AFTER PRINT",
      "verified  release: 0 faults",
      "indexed   parse: passed",
      "indexed   print: passed",
      "indexed   release: passed",
      "The index is current.",
    ]);
    expect(await runReadmeExample(project, "index")).toBe("parse passed current");
  },
);
