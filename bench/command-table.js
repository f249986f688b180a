// Every command, as cases/commands.js times it in fixtures/project.js and fixtures/props.js, in this order.
// A row is a command line and its options. The line is split at spaces. `N` is 1, 2 and 3 in the three rounds, and
// other words in capitals are the project's. Options:
//   floor   what does the same work, timed after `node -e 0`: [its name, a shell command]
//   before, after   shell commands around each round, in which `aw` works
//   exits   its exit code, if not 0
//   serves  it is timed to its first line, and then stopped
//   inRun   it is given the mailbox of a live run
//   once    nothing in it depends on the project's size

const once = { once: true };
const HASH = ["sha256sum", "find $(cat ../evidence.txt) -type f | xargs sha256sum"];
const HASH_ALL = ["sha256sum", 'find "$AW_HOME/runs" -type f | xargs sha256sum'];
const LOG = '"$AW_HOME/runs/LOG_RUN/output.log"';
const STATUS = ["git status", "git status --porcelain"];
const ADD_WORKTREE = ["git worktree add", "git worktree add -q --detach ../floor-N"];
const LEADS_COPY = ["git checkout-index", "git checkout-index --all --prefix=../floor-copy-N/"];
const INTERACTIVE = `aw launch pane-N ../spare ../list.md --interactive -- sh -c 'echo ready; sleep 600'
  until aw status pane-N --capture 5 | grep -q '^ *ready'; do sleep 0.05; done`;

export const TIMED = [
  ["status work"],
  ["logs work"],
  ["logs t7 --board work"],
  ["logs log --board big", { floor: ["cat", `cat ${LOG}`] }],
  ["diff --board work", { floor: ["git diff", "git diff main aw/work"] }],
  ["diff diff --board big", { floor: ["git diff", "git diff main aw/big"] }],
  ["verify work", { floor: HASH }],
  ["verify big", { floor: ["openssl dgst", `openssl dgst -sha256 ${LOG}`] }],
  ["report work", { floor: HASH }],
  ["report work --html", { floor: HASH }],
  ["export work -o ../work.tar", { floor: ["tar", "tar -cPf ../floor.tar -T ../evidence.txt; sync ../floor.tar"] }],
  ["verify ../work.tar", { floor: ["tar -x", "mkdir ../floor-xN; tar -xf ../work.tar -C ../floor-xN"] }],
  ["export big -o ../big.tar", { floor: ["tar", `tar -cPf ../floor.tar ${LOG}; sync ../floor.tar`] }],
  ["blame FILE --board work", { floor: ["git blame", "git blame aw/work -- FILE"] }],
  [
    "merge work",
    {
      floor: ["git checkout", "git -C ../spare checkout -q --detach aw/work"],
      after: "git reset -q --hard origin/main; git -C ../spare checkout -q --detach main",
    },
  ],
  ["pr work --dry-run"],
  ["wait work"],
  ["run ../work.json"],
  ["run ../work.json --dry-run"],
  ["retry LAST_TASK --board work"],
  ["approve tN --board gates"],
  ["reject t1N --board gates"],
  ["review note tN --board work --note Read."],
  ["review accept t1N --board work --force --note Read."],
  ["review decline JOB --note No."],
  ["ui --no-open --json", { serves: true }],
  ["mcp"],
  ["lead Plan --agent lead --board led-N --plan-only --output ../led-N.yaml", { floor: LEADS_COPY }],

  ["plan validate ../work.json"],
  ["plan graph ../work.json"],
  ["plan import ../list.md"],
  ["plan save ../script.js", once],
  ["plan saved", once],
  ["plan template pipeline", once],
  ["plan types", once],
  ["plan schema", once],
  ["pack scaffold ../pack-N --phases PHASES"],
  ["pack checksum ../pack-N"],
  ["pack validate ../pack-N --verify-checksums"],
  ["pack archive ../pack-N --output ../pack-N.tar.zst"],

  ["task import ../evva.jsonl --board imported-N", { after: "aw rm imported-N" }],
  ["task add More --board open"],
  ["task list --board open"],
  ["task ready --board open"],
  ["task show N --board open"],
  ["task update N --note Seen. --board open"],
  ["task claim N --board open"],
  ["task done N --board open"],
  ["task rm LEAF --board open"],

  ["subagent --agent echo --prompt Hello."],
  ["launch short-N ../spare ../list.md -- true", { floor: STATUS, after: "aw wait short-N" }],
  ["stop long-N", { before: "aw launch long-N ../spare ../list.md -- sleep 600" }],
  ["attach short-N"],
  ["steer listener Hurry."],
  ["message watch listener --after 0"],
  ["message progress Working. --run listener"],
  ["message inbox", { inRun: true }],
  ["message ack STEER --run listener"],
  ["message done --run pane-N", { ...once, before: INTERACTIVE, after: "aw wait pane-N" }],
  ["permission list asker"],
  ["permission allow asker allow-N"],
  ["permission deny asker deny-N"],
  ["supervisor once"],
  ["worktree create T-N --dest ../ticket-N", { floor: ADD_WORKTREE }],
  ["worktree list", { floor: ["git worktree list", "git worktree list"] }],
  ["worktree remove ../ticket-N", { floor: ["git worktree remove", "git worktree remove ../floor-N"] }],

  ["list"],
  ["list --json"],
  ["index rebuild", { floor: HASH_ALL }],
  ["index verify --full", { floor: HASH_ALL }],
  ["index sync"],
  ["index status"],
  ["index query runs"],
  ["index sql QUERY"],
  ["stats"],
  ["pin JOB"],
  ["rm JOB", { before: "aw pin JOB --remove" }],
  ["gc --dry-run"],

  ["eval template", once],
  ["eval validate ../trials.json"],
  ["eval run ../trials.json"],
  ["eval score write:writer:1 --board eval-trials"],
  ["eval report trials"],
  ["eval compare trials"],
  ["eval ledger"],
  ["eval from-git RANGE --test true", { exits: 1 }],
  ["eval paired export ../suite-N", once],
  ["eval paired fixture ../suite-N", once],
  ["eval paired plan ../suite-N --agent echo --form fast", once],
  ["eval paired report ../suite-N", once],
  ["eval paired verify ../suite-N", once],
  ["eval paired cleanup ../suite-N", once],

  ["provider add mock-N --base-url MOCK --model m --keyless", once],
  ["provider list", once],
  ["provider test mock-N", once],
  ["provider default mock-N", once],
  ["provider rm mock-N", once],
  ["provider import ../providers-N.toml", { ...once, after: "aw provider rm fleet-N" }],
  ["init ../new-N.yaml"],
  ["doctor"],
  ["key", once],
  ["config show", once],
  ["plugins list", once],
  ["commands", once],
  ["completion bash", once],
];

const BROWSER = "Its time is that of the suite's tests, its apps and a browser.";

export const UNTIMED = {
  worker: "It runs until it is stopped. cases/fleet.js times what it adds to a task.",
  "supervisor run": "It repeats `supervisor once` until it is stopped.",
  "eval paired readiness": BROWSER,
  "eval paired calibrate": BROWSER,
  "eval paired run": BROWSER,
  "eval paired serve": "It needs a pair that has run, and serves its apps until it is stopped.",
  "eval paired review": "It needs a pair that has run, and waits for a person.",
};
