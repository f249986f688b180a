// The board that the pictures show, in mid-run. aw, git, the checks and `claude` are real, and the model is a script.
import { join } from "node:path";
import { claudeEnvironment, makeProject, makeRepo, scratch, startMockModel, until } from "@aw/testkit";

const CSV = `/** Quotes a cell only where RFC 4180 needs it. */
function cell(value) {
  const text = String(value ?? "");
  return /[",\\r\\n]/.test(text) ? \`"\${text.replaceAll('"', '""')}"\` : text;
}

export function toCsv(rows, columns = Object.keys(rows[0] ?? {})) {
  const lines = [columns, ...rows.map((row) => columns.map((name) => row[name]))];
  return lines.map((line) => line.map(cell).join(",")).join("\\r\\n");
}
`;

const ORDERS = `import { db } from "./db.mjs";

export async function listOrders(request) {
  const orders = await db.orders.find({ customer: request.customer });
  return Response.json(orders);
}
`;

const ORDERS_AS_CSV = ORDERS.replace('db.mjs";', 'db.mjs";\nimport { toCsv } from "./csv.mjs";').replace(
  "  return Response.json(orders);",
  `  if (request.format !== "csv") return Response.json(orders);

  const headers = {
    "content-type": "text/csv; charset=utf-8",
    "content-disposition": 'attachment; filename="orders.csv"',
  };
  return new Response(toCsv(orders, ["id", "placed_at", "total"]), { headers });`,
);

const bash = (command, text) => ({ tool: "Bash", input: { command }, text });
const write = (file_path, content, text) => ({ tool: "Write", input: { file_path, content }, text });
const read = (file_path, text) => ({ tool: "Read", input: { file_path }, text });

/** By task: its prompt, and the turns that the scripted model answers it with. */
const WORK = {
  exporter: [
    "Add a CSV exporter in src/csv.mjs.",
    write("src/csv.mjs", CSV, "I'll quote cells as RFC 4180 does."),
    { text: "Added toCsv(rows, columns)." },
  ],
  "orders-api": [
    "Let GET /orders answer in CSV when format=csv.",
    read("src/orders.mjs", "First, how the handler answers today."),
    write("src/orders.mjs", ORDERS_AS_CSV, "JSON stays the default, and format=csv becomes a download."),
    bash("node --check src/orders.mjs"),
    { text: "GET /orders?format=csv now downloads orders.csv, with id, placed_at and total." },
  ],
  streaming: [
    "Stream large exports.",
    read("src/csv.mjs"),
    bash("npm run bench -- --rows 1000000", "A baseline first."),
  ],
  "export-button": ["Add an Export button to the orders page.", bash("npm run e2e -- orders")],
};

const SCRIPTS = { test: "node --check src/orders.mjs", bench: "sh slow.sh", e2e: "sh slow.sh" };

const agent = (id, group, depends_on, more) => ({ id, group, depends_on, prompt: WORK[id]?.[0] ?? id, ...more });

const PLAN = {
  name: "csv-export",
  concurrency: 4,
  budget: { usd: 5 },
  checks: ["npm test"],
  tasks: [
    { id: "schema", group: "Prepare", run: "echo id,placed_at,total > columns.txt" },
    agent("exporter", "Prepare", []),
    agent("orders-api", "Build", ["schema", "exporter"], { verify: "leader" }),
    agent("streaming", "Build", ["exporter"]),
    agent("export-button", "Build", ["exporter"]),
    {
      id: "translate",
      group: "Build",
      depends_on: ["schema"],
      for_each: ["de", "es", "fr", "it", "ja", "pt"],
      run: 'mkdir -p locales && cp columns.txt "locales/$AW_ITEM.txt"',
    },
    agent("docs", "Release", ["orders-api", "streaming"]),
    {
      id: "sign-off",
      group: "Release",
      gate: "Is the column order right?",
      depends_on: ["docs", "export-button", "translate"],
    },
  ],
};

/** Returns the project, with its plan written and not yet run. */
export async function setScene() {
  const usage = { input: 9000, output: 700 };
  const turns = Object.values(WORK).flatMap(([when, ...turns]) => turns.map((turn) => ({ when, usage, ...turn })));
  const files = {
    "src/orders.mjs": ORDERS,
    "slow.sh": "sleep 100\n",
    "package.json": JSON.stringify({ scripts: SCRIPTS }),
  };
  const repo = makeRepo(files, { dir: join(scratch(), "shop") });
  const project = makeProject(undefined, { repo, env: claudeEnvironment(await startMockModel(turns)) });
  project.configure('[agents.claude]\nkind = "claude"\nallowed_commands = ["npm", "node"]');
  project.plan(PLAN);
  return project;
}

/** Waits until all that can land has, one task waits for review, and two are at work. */
export const untilMidRun = (project) =>
  until(async () => {
    const { tasks = [] } = await project.status();
    const phases = Object.fromEntries(tasks.map(({ id, phase }) => [id, phase]));
    return (
      phases["orders-api"] === "needs_review" && phases.translate === "completed" && phases.streaming === "running"
    );
  });
