// Every command in command-table.js, against Node's own start-up and whatever else does the same work.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { TIMED, UNTIMED } from "../command-table.js";
import { projects } from "../fixtures/project.js";
import { withProps } from "../fixtures/props.js";
import { awPath, environment, run } from "../harness.js";
import { requireCovered, sized } from "../sizes.js";

export const section = "Commands";

/** Not `run`, which would keep this process from answering as the provider. The output is read and dropped. */
async function finish([command, ...args], options, { exits = 0, serves = false } = {}) {
  const child = spawn(command, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
  let last = "";
  child.stdout.on("data", (chunk) => {
    last = chunk;
    if (serves) child.kill("SIGKILL");
  });
  const [[code], errors] = await Promise.all([once(child, "close"), text(child.stderr)]);
  if (code !== (serves ? null : exits)) throw new Error(`${args.join(" ")} exited with ${code}: ${errors}${last}`);
}

function trialOf(line, { floor, before, after, inRun, ...ending }, { options, mailbox, wordsIn }) {
  const fill = (template, round) => {
    const words = wordsIn(round);
    return template.replace(/(?<![A-Z_$])[A-Z][A-Z_]*\b/g, (word) => words[word] ?? word);
  };
  const shell = (command) => command && ((round) => finish(["sh", "-ec", fill(command, round)], options));
  const env = { ...options.env, ...(inRun && mailbox) };
  return {
    aw: (round) =>
      finish(
        [process.execPath, awPath, ...line.split(" ").map((word) => fill(word, round))],
        { ...options, env },
        ending,
      ),
    async floor(round) {
      await finish([process.execPath, "-e", "0"], options);
      await shell(floor?.[1])?.(round);
    },
    before: shell(before),
    after: shell(after),
  };
}

function requireEveryCommand() {
  const { commands } = JSON.parse(run([process.execPath, awPath, "commands", "--json"], { env: environment() }));
  const names = commands.map(({ name }) => name);
  const timed = names.filter((name) => TIMED.some(([line]) => `${line} `.startsWith(`${name} `)));
  requireCovered("commands", names, timed, UNTIMED);
}

/** A row that fails costs the others nothing. */
export default async function* () {
  const [stages, failures] = [[], []];
  try {
    for (const project of await projects()) stages.push(await withProps(project));
    for (const [line, how = {}] of TIMED) {
      const name = `\`aw ${line.replaceAll("../", "")}\``;
      const against = how.floor ? `node, ${how.floor[0]}` : "node";
      try {
        yield await sized({ name, against }, how.once ? stages.slice(0, 1) : stages, (at) => trialOf(line, how, at));
      } catch (error) {
        failures.push(error.message);
      }
    }
  } finally {
    for (const { close } of stages) close();
  }
  if (failures.length > 0) throw new Error(failures.join("\n"));
  requireEveryCommand();
}
