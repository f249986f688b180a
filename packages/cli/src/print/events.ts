import type { LedgerRecord, Notice } from "@aw/engine";
import { newsLine } from "./live.ts";
import { flakyWords, suiteEvent } from "./suites.ts";
import { oneLine, paint, type Tone } from "./terminal.ts";
import { behindHead, count, dollars, duration, resetOf, short, timeOfDay } from "./words.ts";

const NOTICES: Record<
  Exclude<Notice["type"], "behind-head" | "setting-up" | "incident" | "remediation">,
  string | undefined
> = {
  following: "This plan is already running. Following it; Ctrl-C leaves it running.",
  "edits-wait":
    'Your changes, a new budget included, apply only once that run has ended. To apply them now, "aw stop" it and run again.',
  "dirty-checkout":
    "Your checkout has uncommitted changes. Tasks start from HEAD and will not see them; --from-working-tree includes them.",
  unsandboxed:
    'There is no sandbox here, so claude gets edit tools and only its checks, and a command agent is not confined. "aw doctor" has the cure.',
  unsealable:
    'The records of this board do not match its receipt, so it will not be sealed again, and cannot be merged. "aw verify" names the fault, and "aw run --fresh" starts over.',
  ready: undefined,
};

const REQUEUES = {
  failure: "will be tried again",
  rerun: "failed last time, and runs again",
  retry: "a person asked for another attempt",
  rejection: "a person sent it back",
  interruption: undefined,
};

const MERGED = ". You have merged some of what it drops, so merging it again may conflict; --fresh avoids that";

type Line = [tone: Tone, word: string, detail: string];
type Start = LedgerRecord & { type: "dispatched" };

/** Prints one line for each event that a person would care about. */
export function eventPrinter(stream: NodeJS.WriteStream): (event: LedgerRecord | Notice) => void {
  const starts = new Map<string, Start>();
  function write(at: string, whose: string, [tone, word, detail]: Line): void {
    const time = paint("dim", timeOfDay(at), stream);
    const about = [oneLine(whose), detail].filter(Boolean).join("  ");
    stream.write(`${time}  ${paint(tone, word.padEnd(11), stream)}  ${about}\n`);
  }
  return (event) => {
    if (event.type === "incident" || event.type === "remediation") {
      const name = event.task ?? event.job ?? event.run;
      return write((event.type === "incident" ? event.incident : event.remediation).at, name, newsLine(event, name));
    }
    if (event.type === "setting-up")
      return write(new Date().toISOString(), event.task, ["dim", "setting up", oneLine(event.command)]);
    if (event.type === "behind-head") return void stream.write(`${behindHead(event.ref, event.commits)}\n`);
    if (!("at" in event)) return void (NOTICES[event.type] && stream.write(`${NOTICES[event.type]}\n`));
    if (event.type === "dispatched") starts.set(event.run, event);
    const line = describe(event, starts);
    if (line) write(event.at, ("task" in event && event.task) || "", [line[0], line[1], oneLine(line[2])]);
  };
}

function describe(event: LedgerRecord, starts: ReadonlyMap<string, Start>): Line | undefined {
  switch (event.type) {
    case "dispatched":
      return [
        "bold",
        event.reviews ? "reviewing" : "started",
        [event.agent, event.number > 1 && `attempt ${event.number}`].filter(Boolean).join(", "),
      ];
    case "sealed":
      return describeSealed(event, starts.get(event.run));
    case "rechecking":
      return ["dim", "checking", "on top of the work ahead of it"];
    case "reviewed":
      return ["green", "reviewed", "the reviewing agent approved"];
    case "picked":
      return event.winner
        ? ["green", "picked", `${event.winner.task}: ${event.reason}`]
        : ["yellow", "reopened", event.reason];
    case "unexpanded":
      return ["red", "failed", `INPUT_INVALID: ${event.reason}`];
    case "refused":
      return ["red", "not landed", `${event.error.code}: ${event.error.message}`];
    case "landed": {
      const { commit, checks } = event.landing;
      return ["green", "landed", commit ? short(commit) + (checks.length > 0 ? "" : " (unchecked)") : "no change"];
    }
    case "rewound":
      return [
        "yellow",
        "rewound",
        `the branch to ${short(event.to)}; what still stands lands again${event.wasMerged ? MERGED : ""}`,
      ];
    case "rebased": {
      const { footing, base, isReplayed } = event;
      const why = isReplayed ? "; what has landed is replayed there" : ", since nothing that landed still stands";
      return [
        "yellow",
        "moved",
        `to ${footing.isUncommitted ? "your working tree" : footing.ref} at ${short(base)}${why}`,
      ];
    }
    case "joined":
      return [
        "dim",
        "joined",
        `its dependencies' branches at ${short(event.commit)}${event.checks.length > 0 ? "" : " (unchecked)"}`,
      ];
    case "unjoined":
      return ["red", "failed", `${event.error.code}: ${event.error.message}`];
    case "kept":
      return ["yellow", "kept", `although ${event.reason}`];
    case "rejected":
      return ["red", "rejected", `by ${event.by}`];
    case "superseded":
      return [
        "yellow",
        "superseded",
        event.reason + (event.successor === event.task ? "" : `; it is now task ${event.successor}`),
      ];
    case "requeued": {
      const cause = REQUEUES[event.cause];
      return cause ? ["yellow", "queued", cause] : undefined;
    }
    case "waiting":
      return ["yellow", "needs you", event.question ?? "to review its result"];
    case "approved":
      return ["green", "approved", `by ${event.by}`];
    case "held":
      return ["yellow", "held", `by ${event.by}`];
    case "phase":
      return ["bold", "phase", event.title + (event.detail ? `: ${event.detail}` : "")];
    case "phase-held":
      return ["yellow", event.by === null ? "released" : "held", `the phase ${event.title}`];
    case "logged":
      return ["dim", "script", event.text];
    case "dispatch":
      return ["yellow", event.paused ? "paused" : "resumed", "dispatch, as the lead asked"];
    case "paused":
      return ["red", "paused", `tasks for ${event.agents.join(", ")}: ${event.error.message} ${resetOf(event.error)}`];
    default:
      return suiteEvent(event);
  }
}

function describeSealed(
  { error, waived, verdict, snapshot, passed, flaky = [], spend, at }: LedgerRecord & { type: "sealed" },
  start?: Start,
): Line {
  if (error) return [waived ? "yellow" : "red", waived ? "set aside" : "failed", `${error.code}: ${error.message}`];
  if (verdict === "interrupted") return ["yellow", "interrupted", ""];
  const facts = [
    start?.reviews ? "the review" : `${count(snapshot?.files ?? 0, "file")} changed`,
    snapshot?.files === 0 && snapshot.discarded.length > 0 && `git ignores ${snapshot.discarded.join(" ")}`,
    passed.length > 0 && `${count(passed.length, "check")} passed`,
    flaky.length > 0 && flakyWords(flaky),
    start !== undefined && duration(Date.parse(at) - Date.parse(start.at)),
    typeof spend?.usd === "number" &&
      (spend.usd < 0 ? `${dollars(-spend.usd)} off the earlier estimate` : dollars(spend.usd)),
  ];
  return ["dim", "finished", facts.filter(Boolean).join(", ")];
}
