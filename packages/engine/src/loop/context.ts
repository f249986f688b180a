import type { Board } from "@aw/board";
import type { Conditions, Host, Runner } from "@aw/runner";
import type { Config } from "../config/config.ts";
import { valuesFor } from "../flow/bind.ts";
import type { Results } from "../flow/result.ts";
import type { Tip } from "../landing/tip.ts";
import type { Train } from "../landing/train.ts";
import type { Settings, TaskSpec, Variables } from "../plan/plan.ts";
import type { BoardEvent } from "../run/run-plan.ts";
import type { Ledger } from "../store/ledger.ts";
import type { Places, Project } from "../store/places.ts";
import type { Progress } from "../store/progress.ts";
import { checksOf, type Payload } from "../store/tasks.ts";
import type { Crew } from "../teams/crew.ts";
import { blinded } from "../trials/blind.ts";
import type { Jobs } from "./jobs.ts";

/** What the holder of a board's engine lock works with. */
export interface Context {
  readonly project: Project;
  readonly config: Config;
  readonly places: Places;
  readonly ledger: Ledger;
  readonly progress: Progress;
  readonly board: Board<Payload>;
  readonly settings: Settings;
  readonly sandbox: Conditions["sandbox"];
  /** Whether the board's commands need that sandbox. */
  isSandboxed(): boolean;
  readonly host: Host;
  readonly runner: Runner;
  readonly tip: Tip;
  readonly train: Train<Tip>;
  readonly jobs: Jobs;
  readonly crew: Crew;
  readonly onTeamEvent?: (event: BoardEvent) => void;
}

export const resultsOf = ({ board, progress, host }: Context): Results => ({
  tasks: board,
  progress,
  runsDir: host.runsDir,
});

/** The values of the `wanted` variables. One that is passed through and not set is left out. */
export function variablesOf(wanted: Variables, env: NodeJS.ProcessEnv): Record<string, string> {
  const values = Object.entries(wanted).flatMap(([name, given]) => {
    const value = given ?? env[name];
    return value === undefined ? [] : [[name, value]];
  });
  return Object.fromEntries(values);
}

/** The surroundings of a task's processes. Throws a `FlowError` if one of its inputs cannot be had. */
export function conditionsOf(context: Context, spec: TaskSpec, attempt: number): Conditions {
  const { places, settings, sandbox, isSandboxed, host, progress } = context;
  const { inputs, env } = valuesFor(resultsOf(context), spec);
  const wanted = { ...settings.env, ...spec.env };
  return {
    board: places.name,
    task: spec.name,
    attempt,
    setup: settings.setup,
    slot: settings.slot,
    copy: settings.copy,
    env: { ...variablesOf(wanted, host.env), ...env },
    inputs,
    passedThrough: Object.entries(wanted).flatMap(([name, given]) => (given === null ? name : [])),
    checks: checksOf(spec, settings),
    timeoutMs: spec.timeoutMs,
    ...blinded(isSandboxed() ? sandbox : null, settings, spec.trial?.base ?? progress.base),
  };
}
