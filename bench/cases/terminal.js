// A run with the live view against the same run with plain lines. Both write to a real 80×24 terminal, a tmux pane.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { awPath, compare, folder, run, time } from "../harness.js";
import { chain, repository, writePlan } from "../repository.js";

export const section = "Views and plugins";

const apart = (length, command) => Array.from({ length }, (_, n) => ({ id: `t${n}`, run: command(n) }));

const PLANS = [
  // The worst case: it is bound by the processor, and only just long enough for the view to open.
  ["100-task chain", chain(100), 9],
  ["20 tasks of 1 s that keep printing", apart(20, () => "for n in 1 2 3 4 5; do echo $n; sleep 0.2; done"), 3],
  ["1,000 tasks", apart(1000, (n) => `echo ${n} > out-${n}.txt`), 3],
];

async function timed(tasks, term) {
  const repo = repository(50);
  const dir = folder();
  const tmux = (...args) => run(["tmux", "-u", "-f", "/dev/null", "-S", join(dir, "socket"), ...args], repo);
  const script = 'tmux wait-for go; TERM=$1 "$2" "$3" run "$4"; echo $? > "$5"; tmux wait-for -S over; sleep 60';
  const [plan, code] = [writePlan(repo, { concurrency: 4, tasks }), join(dir, "code")];
  writeFileSync(join(dir, "run.sh"), script);
  tmux(
    "new-session",
    "-d",
    "-x",
    "80",
    "-y",
    "24",
    "sh",
    join(dir, "run.sh"),
    term,
    process.execPath,
    awPath,
    plan,
    code,
  );
  try {
    const ms = await time(() => tmux("wait-for", "-S", "go", ";", "wait-for", "over"));
    if (readFileSync(code, "utf8") !== "0\n") throw new Error(`The run failed:\n${tmux("capture-pane", "-p")}`);
    return ms;
  } finally {
    tmux("kill-server");
  }
}

export default async function* () {
  for (const [name, tasks, rounds] of PLANS) {
    yield await compare({
      name: `Live view, ${name}`,
      against: "plain lines",
      aw: () => timed(tasks, "xterm-256color"),
      baseline: () => timed(tasks, "dumb"),
      atMost: 1.05,
      rounds,
    });
  }
}
