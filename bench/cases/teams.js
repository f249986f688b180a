// 8 teams of 25 command workers, against the same 200 tasks in one plan. The leads' own processes are timed alone, and
// that time comes off.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { awPath, compare, run, time } from "../harness.js";
import { repository, writePlan } from "../repository.js";

export const section = "Plans";

const [TEAMS, WORKERS] = [8, 25];
const CLIENT = new URL("../../packages/testkit/src/lead-client.js", import.meta.url).href;

const LEAD = `import { readFileSync } from "node:fs";
import { call, settle } from ${JSON.stringify(CLIENT)};
const team = readFileSync(0, "utf8").split("\\n")[0];
for (let n = 0; n < ${WORKERS}; n++) {
  await call("task_create", { subject: team + "-" + n, worker: { agent_type: "worker" }, verify: "auto" });
}
await settle();`;

const names = Array.from({ length: TEAMS }, (_, n) => `team${n}`);
const common = { verify: "auto" };
const teams = names.map((id) => ({ ...common, id, team: { objective: id, lead: "lead", agents: ["worker"] } }));
const flat = names
  .flatMap((team) => Array.from({ length: WORKERS }, (_, n) => `${team}-${n}`))
  .map((id) => ({ ...common, id, agent: "worker", prompt: id }));

async function timed(tasks) {
  const repo = repository(50);
  const lead = join(repo.cwd, "..", "lead.mjs");
  writeFileSync(lead, LEAD);
  const agent = (name, argv) =>
    `[agents.${name}]\nkind = "command"\ncommand = ${JSON.stringify(argv)}\nsandbox = "off"\n`;
  writeFileSync(
    join(repo.env.AW_HOME, "config.toml"),
    agent("lead", [process.execPath, lead]) + agent("worker", ["sh", "-c", "read name; echo x > $name"]),
  );
  const ms = await time(() => run([process.execPath, awPath, "run", writePlan(repo, { tasks })], repo));
  const files = run(["git", "diff", "--name-only", "main", "aw/plan"], repo).trim().split("\n");
  if (files.length !== TEAMS * WORKERS) throw new Error(`${files.length} files landed`);
  return ms;
}

const leadsAlone = () =>
  time(() =>
    run([
      "sh",
      "-c",
      `for n in ${names.join(" ")}; do "$0" --input-type=module -e 'import "node:net"' & done; wait`,
      process.execPath,
    ]),
  );

export default async function* () {
  yield await compare({
    name: `${TEAMS} teams of ${WORKERS} workers`,
    against: "a flat plan",
    aw: async () => (await timed(teams)) - (await leadsAlone()),
    baseline: () => timed(flat),
    atMost: 1.25,
    rounds: 3,
  });
}
