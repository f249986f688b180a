// The dashboard in the Chromium on PATH: opening a large board, log and diff, and a commit's way to the page.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { drawn, launchBrowser, startDashboard, untilDrawn, visit } from "../browser.js";
import { absolute, awPath, median, run } from "../harness.js";
import { repository, writePlan } from "../repository.js";

export const section = "Views and plugins";

const [TASKS, GATES, ROUNDS] = [1000, 9, 3];

export default async function* () {
  const repo = repository(50);
  const aw = (...args) => run(["sh", "-c", '"$@" || [ $? = 3 ]', "sh", process.execPath, awPath, ...args], repo);
  const line = "export const value = compute(input, { retries: 3 }); // one of very many lines that are alike";
  const large = [
    { id: "log", run: `yes '${line}' | head -c 100000000` },
    { id: "diff", run: `yes '${line}' | head -n 10000 > large.js` },
  ];
  aw("run", writePlan(repo, { name: "large", tasks: large }));
  for (const size of [20, TASKS]) {
    const tasks = Array.from({ length: size }, (_, n) =>
      n < GATES
        ? { id: `t${n}`, gate: "Go on?", group: "Gates" }
        : { id: `t${n}`, run: "true", group: `Phase ${Math.floor((n * 5) / size)}`, depends_on: [`t${n >> 1}`] },
    );
    aw("run", writePlan(repo, { name: `board-${size}`, tasks }));
  }

  const browser = await launchBrowser();
  /** A new server and a new page each time, so that nothing is cached. */
  async function withPage(address, use) {
    const server = await startDashboard(repo);
    try {
      return await visit(browser, `${server.url}#${address}`, use);
    } finally {
      await server.stop();
    }
  }
  async function opening(name, address, selector) {
    const times = [];
    while (times.length < ROUNDS) times.push(await withPage(address, (page) => untilDrawn(page, selector)));
    return absolute({ name: `Dashboard: ${name}`, value: median(times), unit: "ms", atMost: 1000 });
  }
  /** From the time in the ledger's record, which is taken before its commit, to the frame that shows it. */
  async function latency(size) {
    const board = `board-${size}`;
    const times = await withPage(`/boards/${board}`, async (page) => {
      const seen = [];
      for (let gate = 0; gate < GATES; gate++) {
        await page.locator(".piece").first().waitFor();
        await sleep(400);
        const shown = page.evaluate(drawn, `:is(a.done, .node.done > a)[href$="/t${gate}"]`);
        const args = [awPath, "approve", `t${gate}`, "--board", board];
        await once(spawn(process.execPath, args, { ...repo, stdio: "ignore" }), "exit");
        seen.push(await shown);
      }
      return seen;
    });
    const commits = JSON.parse(aw("logs", board, "--json")).events.filter(({ type }) => type === "approved");
    const value = median(commits.map(({ at }, gate) => times[gate] - Date.parse(at)));
    return absolute({ name: `Dashboard: a commit to the page, ${size} tasks`, value, unit: "ms", atMost: 100 });
  }

  try {
    yield await opening("open a 1,000-task board", `/boards/board-${TASKS}`, ".cells a");
    yield await opening("open a 100 MB log", "/boards/large/tasks/log", ".log pre");
    yield await opening("open a 10,000-line diff", "/boards/large/tasks/diff", ".diff-line");
    yield await latency(20);
    yield await latency(TASKS);
  } finally {
    await browser.close();
  }
}
