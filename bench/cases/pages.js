// Every API route and page of the dashboard in fixtures/project.js, from a server that is already running.
import { readFileSync } from "node:fs";
import { launchBrowser, startDashboard, untilDrawn, visit } from "../browser.js";
import { numbers, projects } from "../fixtures/project.js";
import { median } from "../harness.js";
import { requireCovered, sized } from "../sizes.js";

export const section = "The dashboard";

const commentsOf = (count) =>
  Object.fromEntries(
    numbers(count).map((line) => [line, { path: "large.js", line, removed: false, code: "", text: "Why?" }]),
  );

/** By route: the values of its `:names` in a project, and what else it is sent. */
const ROUTES = {
  "GET /api/boards": () => [],
  "GET /api/boards/:board": () => [["work"]],
  "GET /api/boards/:board/timeline": () => [["work"]],
  "GET /api/boards/:board/diff": () => [["work"]],
  "GET /api/boards/:board/brief": () => [["work"], "?task=t7"],
  "POST /api/boards/:board/acts": (_, round) => [["gates"], "", { action: "approve", task: `t${20 + round}` }],
  "GET /api/runs/:run": ({ runs }) => [[runs[7]]],
  "GET /api/runs/:run/receipt": ({ runs }) => [[runs[7]]],
  "GET /api/runs/:run/diff": ({ diffRun }) => [[diffRun]],
  "GET /api/runs/:run/files/:name": ({ logRun }) => [[logRun, "output.log"]],
  "POST /api/drafts": ({ diffRun, scale }) => [[], "", { run: diffRun, comments: commentsOf(10 * scale) }],
  "GET /api/drafts": () => [],
  "GET /api/history": () => [],
};

/** A view's address, the values of its `:names`, and what is on the page once it is there. */
const PAGES = [
  ["/", () => [], ".boards .card"],
  ["/boards/:board", () => ["work"], ".piece"],
  ["/boards/:board/:tab", () => ["work", "tasks"], ".task-row"],
  ["/boards/:board/:tab", () => ["work", "timeline"], "a.lane"],
  ["/boards/:board/:tab", () => ["work", "changes"], ".diff-line"],
  ["/boards/:board/tasks/:task", () => ["work", "t7"], ".diff-line"],
  ["/inbox", () => [], ".inbox .item"],
  ["/history", () => [], "table.card a"],
  ["/runs/:run", ({ logRun } = { logRun: "RUN" }) => [logRun], ".log pre"],
];

const filled = (address, [...values] = []) => address.replace(/:\w+/g, () => values.shift());

async function ask({ url }, route, [values, query = "", body] = []) {
  const [method, path] = route.split(" ");
  const headers = { authorization: `Bearer ${new URL(url).searchParams.get("token")}` };
  const address = new URL(filled(path, values) + query, url);
  const response = await fetch(address, { method, headers, body: body && JSON.stringify(body) });
  const text = await response.text();
  if (!response.ok) throw new Error(`${route} gave ${response.status}: ${text}`);
}

async function* routes(stages) {
  for (const [route, sent] of Object.entries(ROUTES)) {
    yield await sized({ name: `\`${route}\``, against: "an empty answer", rounds: 5 }, stages, (stage) => ({
      aw: (round) => ask(stage, route, sent(stage, round)),
      floor: () => ask(stage, "GET /api/key"),
    }));
  }
}

async function* pages(stages) {
  const browser = await launchBrowser();
  const open = ({ url }, address, selector) =>
    visit(browser, `${url}#${address}`, (page) => untilDrawn(page, selector));
  try {
    const empties = [];
    while (empties.length < 5) empties.push(await open(stages[0], "/nothing", ".empty"));
    for (const [address, valuesIn, selector] of PAGES) {
      const row = { name: `The page \`${filled(address, valuesIn())}\``, against: "an empty page" };
      yield await sized({ ...row, measure: (action) => action() }, stages, (stage) => ({
        aw: () => open(stage, filled(address, valuesIn(stage)), selector),
        floor: () => median(empties),
      }));
    }
  } finally {
    await browser.close();
  }
}

/** The package exports neither of its tables, so they are read from its source. */
function listedIn(file, pattern) {
  const source = readFileSync(new URL(`../../packages/dashboard/src/${file}`, import.meta.url), "utf8");
  return [...source.matchAll(pattern)].map(([, name]) => name);
}

export default async function* () {
  const stages = [];
  try {
    for (const project of await projects()) stages.push({ ...project, ...(await startDashboard(project.options)) });
    yield* routes(stages);
    yield* pages(stages);
  } finally {
    await Promise.all(stages.map(({ stop }) => stop()));
  }
  const reasons = { "GET /api/key": "It is the floor of the others." };
  requireCovered("routes", listedIn("server/routes.ts", /^ {2}"([A-Z]+ \/.*?)":/gm), Object.keys(ROUTES), reasons);
  requireCovered(
    "pages",
    listedIn("page/routes.tsx", /^ {2}\["(\/.*?)",/gm),
    PAGES.map(([address]) => address),
  );
}
