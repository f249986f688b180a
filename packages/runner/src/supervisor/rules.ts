import type { Opening } from "../live/gate.ts";
import type { HealthSample } from "../live/health.ts";
import type { Finding, Remediation } from "../live/incidents.ts";

const MIB = 2 ** 20;
const LEAST = { disk: 512 * MIB, memory: 256 * MIB };
const QUESTION =
  /[[(]y(es)?\/no?[\])]|do you want to (proceed|make|create|allow)|allow command\?|press enter to|enter to confirm|password:\s*$/i;
/** A question that scrolls by is not being waited on. */
const QUESTION_STANDS_MS = 5000;

/** When supervision steps in, and how far it may go. */
export interface Policy {
  readonly intervalMs: number;
  /** How long without progress makes a run stalled. */
  readonly stallMs: number;
  readonly probe: boolean;
  readonly interrupt: boolean;
  readonly restart: boolean;
  /** For each rule, in each run. Restarts count for the whole job. */
  readonly maxAttempts: number;
}

/** All that the rules know of a run whose owner is alive. */
export interface Signs {
  readonly now: number;
  readonly channel: Opening["channel"];
  readonly progressAt: number;
  /** It waits for a person's decision or steer, as the run's journals show. */
  readonly awaitsPerson: boolean;
  /** The last lines of its screen or its output. */
  readonly lastLines: string;
  readonly isTerminalUnreadable: boolean;
  readonly isViewDamaged: boolean;
  readonly free: typeof LEAST;
  readonly remediations: readonly Remediation[];
}

export interface Diagnosis {
  readonly state: HealthSample["state"];
  readonly findings: Finding[];
  readonly remedies: ("repair" | "probe" | "interrupt")[];
}

/** What is wrong with a run, and what to do about it. Being alive, or busy, is no progress. */
export function diagnose(signs: Signs, policy: Policy): Diagnosis {
  const { now, progressAt, remediations } = signs;
  const quietMs = now - progressAt;
  const hasStood = quietMs >= Math.min(QUESTION_STANDS_MS, policy.stallMs);
  const isAsking = hasStood && QUESTION.test(signs.lastLines);
  const state = signs.awaitsPerson || isAsking ? "waiting" : quietMs >= policy.stallMs ? "stalled" : "working";

  const about = String(progressAt);
  const findings: (Finding | false)[] = [
    isAsking && { kind: "permission_wait", about, summary: "It has asked a question, and waits for the answer." },
    state === "stalled" && {
      kind: "process_alive_no_progress",
      about,
      summary: `It is alive, and has made no progress for ${Math.round(quietMs / 1000)} s.`,
    },
    signs.isTerminalUnreadable && { kind: "terminal_capture_unavailable", summary: "tmux does not show its pane." },
    ...(["disk", "memory"] as const).map(
      (what): Finding | false =>
        signs.free[what] < LEAST[what] && {
          kind: "resource_pressure",
          about: what,
          summary: `Only ${Math.round(signs.free[what] / MIB)} MiB of ${what} is free.`,
        },
    ),
  ];

  const isLeft = (rule: Remediation["rule"]) =>
    remediations.filter((past) => past.rule === rule).length < policy.maxAttempts;
  // Each remedy gets as long to work as the stall took to notice.
  const isSettling = remediations.some(({ rule, at }) => rule !== "repair" && now - Date.parse(at) < policy.stallMs);
  const canProbe = policy.probe && signs.channel !== "none" && isLeft("probe");
  const next = canProbe ? "probe" : policy.interrupt && isLeft("interrupt") && "interrupt";
  const remedies = [
    signs.isViewDamaged && isLeft("repair") && "repair",
    state === "stalled" && !isSettling && next,
  ] as const;
  return {
    state,
    findings: findings.filter((found) => found !== false),
    remedies: remedies.filter((rule) => rule !== false),
  };
}
