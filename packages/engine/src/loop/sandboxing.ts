import type { Board } from "@aw/board";
import { type Conditions, RunFolder } from "@aw/runner";
import type { Config } from "../config/config.ts";
import { sandboxFor } from "../config/sandbox.ts";
import { withFallbacks } from "../decide/accounts.ts";
import { InputError } from "../input/error.ts";
import { listsTasks, type Source, type TaskSpec } from "../plan/plan.ts";
import { type Places, type Project, runsDirOf } from "../store/places.ts";
import type { Progress } from "../store/progress.ts";
import { agentsOf, type BoardTask, type Payload, specOf } from "../store/tasks.ts";

/** The agents whose code a task runs. A team that names no agents may use any. */
function authorsOf(spec: TaskSpec, { agents }: Config): string[] {
  return spec.team?.agents === null ? Object.keys(agents) : [...agentsOf(spec), ...(spec.trial?.authors ?? [])];
}

/** The agents that have worked on a board, whether or not its plan still names them. */
function pastAuthors(progress: Progress | undefined, { agents }: Config): string[] {
  const names = new Set([...(progress?.attempts.values() ?? [])].flatMap(({ agent }) => agent ?? []));
  return [...names].filter((name) => agents[name]);
}

/** The sandbox that the board's tasks get if they need one. `earlier` is the board that is being continued. */
export function sandboxOnOffer(
  { project, places, config }: { project: Project; places: Places; config: Config },
  source: Source,
  specs: readonly TaskSpec[],
  earlier?: Progress,
): Promise<Conditions["sandbox"]> {
  if (listsTasks(source)) {
    const agents = [...new Set(specs.flatMap((spec) => authorsOf(spec, config)))].flatMap((name) =>
      withFallbacks(config, name),
    );
    return sandboxFor([...agents, ...pastAuthors(earlier, config)], project, places, config);
  }
  // Any agent may come. One that requires a sandbox and finds none refuses when its turn comes.
  const isWanted = Object.values(config.agents).some(({ sandbox }) => sandbox !== "off");
  return sandboxFor([], project, places, config, { isWanted });
}

/**
 * Call when the board gets no sandbox. If it had one, from another shell or before an upgrade, its checks would now run
 * with all of the user's rights what confined agents wrote. Only the user may choose that.
 */
export function refuseLostSandbox(
  { project, config }: { project: Project; config: Config },
  progress?: Progress,
): void {
  for (const { run, agent, fleet, isUnconfined } of progress?.attempts.values() ?? []) {
    // A worker brings its own sandbox, which only the run's contract names.
    if (isUnconfined && !fleet) continue;
    if (!agent || !config.agents[agent] || config.agents[agent].sandbox === "off") continue;
    const level = new RunFolder(runsDirOf(project), run).readContract()?.sandbox ?? "none";
    if (level === "none") continue;
    const cure = `"aw doctor" says why. To go on without one, set sandbox = "off" under [agents.${agent}].`;
    throw new InputError("NO_SANDBOX", `This board has run under ${level}, and there is no sandbox now. ${cure}`);
  }
}

/** Says whether the board has, or has had, a sandboxed agent's task. From then on its commands run what agents wrote. */
export function watchForSandboxedAgents(board: Board<Payload>, progress: Progress, config: Config): () => boolean {
  const isConfined = (agent: string) => config.agents[agent]?.sandbox !== "off";
  function isSandboxed(task: BoardTask): boolean {
    const agents = authorsOf(specOf(task), config).flatMap((agent) => withFallbacks(config, agent));
    return agents.some(isConfined);
  }
  let hasOne = pastAuthors(progress, config).some(isConfined) || board.list().some(isSandboxed);
  board.subscribe(({ type, task }) => {
    hasOne ||= type === "created" && isSandboxed(task);
  });
  return () => hasOne;
}
