import { once } from "node:events";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import {
  awPath,
  campaign,
  hasProgram,
  launchBrowser,
  longTest,
  makeProject,
  note,
  openPage,
  seriousViolations,
  until,
  waitFor,
  writeFiles,
} from "@aw/testkit";
import { execa } from "execa";
import { describe, expect, onTestFinished, test } from "vitest";

const SUITE = fileURLToPath(new URL("../../eval/suite", import.meta.url));
const lay = (folder) => `cp -R "${SUITE}/${folder}/." .`;
const DIMENSIONS = ["hierarchy", "layout", "typography", "colour", "responsiveness", "finish"];

/** An exported suite, and a scripted agent `maker`. `script` is given the project. */
async function stage(script = () => lay("solution")) {
  const project = makeProject();
  const dir = join(project.side, "bench");
  const paired = (command, ...flags) => project.json("eval", "paired", command, dir, ...flags);
  project.configure(
    `[sandbox]\nreadable = ${JSON.stringify([SUITE, project.side])}\nwritable = ${JSON.stringify([project.signals])}\n`,
  );
  project.agent("maker", `SIGNALS="${project.signals}"; ${script(dir)}`, "required");
  await paired("export");
  /** Starts a command that serves, and returns what it prints first. */
  async function serving(command, ...flags) {
    const child = project.start(["eval", "paired", command, dir, "--json", ...flags]);
    const ended = child.then(({ all }) => [JSON.stringify({ ended: all })]);
    return { ...JSON.parse((await Promise.race([once(createInterface(child.stdout), "line"), ended]))[0]), child };
  }
  return { ...project, dir, paired, serving };
}

// A browser, two boards and a dozen servers make each of these dear, so most are long tests.
describe.skipIf(!hasProgram("bwrap") || !hasProgram("chromium"))("aw eval paired", { timeout: 300_000 }, () => {
  longTest("the reference solution scores full marks, and each flawed one loses the points it should", async () => {
    const { ok, solutions } = await (await stage()).paired("calibrate");
    expect(Object.fromEntries(solutions.map(({ solution, total }) => [solution, Math.round(total)]))).toEqual({
      solution: 100,
      "flawed/no-search": 59,
      "flawed/case-sensitive": 91,
      "flawed/unescaped": 97,
      "flawed/hard-to-read": 94,
      "flawed/out-of-scope": 90,
      "flawed/undocumented": 97,
    });
    expect(ok).toBe(true);
  });

  test("a pair is run, reviewed blind, reported and verified", async () => {
    // It gets the search right only when it is told that a check failed.
    const bench = await stage(
      (dir) =>
        `cat ${dir}/hidden/checks/* ; ${lay("solution")}; grep -q "a search finds" || ${lay("flawed/no-search")}`,
    );
    expect((await bench.paired("readiness", "--agent", "maker")).ok).toBe(true);
    await bench.paired("plan", "--agent", "maker");
    const ran = await bench.paired("run");
    const { number, arms, left, skew_ms } = ran.pairs.at(-1);
    expect([ran.exitCode, arms.aw.machine, arms.bare.machine, left, arms.aw.human]).toEqual([0, 100, 59, null, null]);
    expect([arms.aw.agent_runs, arms.bare.agent_runs, skew_ms <= 250]).toEqual([2, 1, true]);
    expect((await bench.paired("plan", "--agent", "maker")).exitCode).toBe(2);

    const { url } = await bench.serving("review", "--reviewer", "Kim");
    const sent = [];
    const onResponse = (response) => sent.push(response.text().then((text) => [response.url(), text]));
    const page = await openPage(await launchBrowser(), url, { onResponse });
    await page.getByRole("button", { name: "phone" }).click();
    await until(() => page.getByAltText("The left app on a phone").evaluate((image) => image.naturalWidth === 360));
    expect(await seriousViolations(page)).toEqual([]);
    for (const name of DIMENSIONS) {
      await page.check(`[name="left.${name}"][value="5"]`);
      await page.check(`[name="right.${name}"][value="2"]`);
    }
    await page.getByRole("button", { name: "Submit" }).click();
    await page.getByText("Nothing is left to rate").waitFor();
    const responses = await Promise.all(sent);
    expect(responses.map(([address]) => new URL(address).pathname)).toContain("/api/review");
    for (const [address, text] of responses) {
      for (const secret of [arms.aw.run, arms.bare.run, "maker", bench.dir]) expect(text).not.toContain(secret);
      if (address.includes("/api/"))
        expect(text.replace(/"iVBOR[^"]*"/g, "")).not.toMatch(/\b(aw|bare)\b|machine|points/);
    }
    const at = (path) => url.replace("/?", `${path}?`);
    expect([(await fetch(at("/api/boards"))).status, (await fetch(at("/api/review").split("?")[0])).status]).toEqual([
      404, 401,
    ]);
    const marks = Object.fromEntries(DIMENSIONS.map((name) => [name, 1]));
    const again = await fetch(at("/api/review"), {
      method: "POST",
      body: JSON.stringify({ pair: number, left: marks, right: marks }),
    });
    expect(again.ok).toBe(false);

    const report = await bench.paired("report");
    const pair = report.pairs.at(-1);
    const [onLeft, onRight] = pair.left === "aw" ? [pair.arms.aw, pair.arms.bare] : [pair.arms.bare, pair.arms.aw];
    expect([onLeft.human, onRight.human, report.winner]).toEqual([100, 25, null]);
    expect(onRight.composite).toBeCloseTo(0.7 * onRight.machine + 7.5);
    expect(await bench.paired("verify")).toMatchObject({ exitCode: 0, reviews: 1 });
    const folder = join(bench.dir, "work/pairs", String(number));
    const patch = join(bench.home, "runs", arms.bare.run, "patch.diff");
    for (const file of [join(folder, "aw/phone.png"), join(folder, "pair.json"), patch]) {
      const bytes = readFileSync(file);
      rmSync(file);
      writeFileSync(file, bytes.subarray(1));
      expect((await bench.paired("verify")).exitCode, file).toBe(1);
      writeFileSync(file, bytes);
    }
  });

  test("an app is reached only through loopback, reaches nothing, and keeps its worktree while it lives", async () => {
    const asked = [];
    const outside = createServer((request, response) => asked.push(request.url) && response.end()).listen(
      0,
      "127.0.0.1",
    );
    await once(outside, "listening");
    onTestFinished(() => outside.close());
    const other = `http://127.0.0.1:${outside.address().port}`;
    const bench = await stage((dir) => `cp ${dir}/../open.mjs src/server.mjs`);
    writeFiles(bench.side, {
      "open.mjs": `import { createServer } from "node:http";
        await fetch("${other}/from-the-app").catch(() => null);
        createServer((request, response) => response.setHeader("content-type", "text/html")
          .end('<img src="${other}/from-its-page">')).listen(process.env.PORT, "0.0.0.0");`,
    });
    await bench.paired("plan", "--agent", "maker");
    const { arms } = (await bench.paired("run")).pairs.at(-1);
    expect([arms.bare.capture.fault, arms.aw.capture.fault]).toEqual([null, "Its page has the status 501."]);

    const { apps, child } = await bench.serving("serve");
    expect(await (await fetch(apps.bare.url)).text()).toContain("<img");
    // Another of this machine's addresses, which a server on all interfaces would answer.
    const [error] = await once(connect(new URL(apps.bare.url).port, "127.0.0.2"), "error");
    expect([error.code, asked]).toEqual(["ECONNREFUSED", []]);

    const states = async (...flags) => {
      const { apps, exitCode } = await bench.paired("cleanup", ...flags);
      return [exitCode, ...apps.map(({ state, worktree }) => `${state} ${existsSync(worktree)}`)];
    };
    expect(await states()).toEqual([0, "live true", "live true"]);
    expect(await states("--remove-worktrees")).toEqual([1, "live true", "live true"]);
    expect((await fetch(apps.bare.url)).ok).toBe(true);
    expect(await states("--stop-live-apps")).toEqual([0, "kept true", "kept true"]);
    expect((await child).exitCode).toBe(0);
    expect(await states("--remove-worktrees")).toEqual([0, "removed false", "removed false"]);
    expect((await bench.paired("verify")).exitCode).toBe(0);
  });

  campaign(() => undefined, test.skipIf(!hasProgram("tmux")))(
    "inside tmux each arm has a pane, and after kill -9 the full form carries on",
    async () => {
      const bench = await stage(() => `${note("$PHASE")}; [ $PHASE = 1 ] || ${waitFor("go")}; ${lay("solution")}`);
      await bench.paired("plan", "--agent", "maker", "--form", "full");
      const socket = join(bench.side, "tmux.sock");
      const tmux = async (...args) =>
        (
          await execa("tmux", ["-S", socket, "-f", "/dev/null", ...args], {
            env: bench.env,
            extendEnv: false,
            reject: false,
          })
        ).stdout;
      onTestFinished(() => tmux("kill-server"));
      const pid = await tmux(
        "new-session",
        "-dP",
        "-F",
        "#{pane_pid}",
        process.execPath,
        awPath,
        "eval",
        "paired",
        "run",
        bench.dir,
      );
      await until(() => bench.trace().length === 4);
      await until(
        async () =>
          (await tmux("list-panes", "-F", "#T")).split("\n").filter((title) => /^(aw|bare)$/.test(title)).length === 2,
      );
      process.kill(Number(pid), "SIGKILL");
      await until(async () =>
        (await tmux("list-panes", "-F", "#{pane_pid}")).split("\n").every((other) => other !== pid),
      );
      bench.release("go");
      const { pairs } = await bench.paired("run");
      expect([pairs.at(-1).arms.aw.machine, pairs.at(-1).arms.bare.machine]).toEqual([100, 100]);
      expect(bench.trace().filter((phase) => phase === "1")).toHaveLength(2 * pairs.length);
    },
  );

  longTest("the tests run on the untouched app once, however many pairs there are", async () => {
    const bench = await stage();
    await bench.paired("plan", "--agent", "maker", "--pairs", "2");
    const scored = (await bench.paired("run")).pairs.flatMap(({ arms }) => (arms ? [arms.aw, arms.bare] : []));
    const examOf = ({ run }) => JSON.parse(readFileSync(join(bench.home, "runs", run, "exam.json"), "utf8"));
    expect(scored.map(({ machine }) => machine)).toEqual([100, 100, 100, 100]);
    expect(new Set(scored.map((arm) => examOf(arm).baseline.run)).size).toBe(1);
    expect((await bench.paired("verify")).exitCode).toBe(0);
  });

  longTest("mistakes are refused before any agent runs", async () => {
    const bench = await stage(() => note("ran"));
    const refusal = async (command, ...flags) => {
      const { exitCode, stderr } = await bench.aw("eval", "paired", command, bench.dir, ...flags);
      return exitCode === 2 && stderr;
    };
    expect(await refusal("export")).toContain("not an empty folder");
    expect(await refusal("run")).toContain("plan");
    expect(await refusal("plan", "--agent", "makr")).toContain('Did you mean "maker"');
    expect(await refusal("plan", "--agent", "maker", "--claim", "internal", "--pairs", "3")).toContain("10 to");
    await bench.paired("plan", "--agent", "maker");
    writeFiles(bench.dir, { "hidden/checks/more.mjs": "" });
    expect(await refusal("run")).toContain("has changed");
    expect(bench.trace()).toEqual([]);
  });
});
