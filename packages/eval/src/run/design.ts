import { agentOf, type Config, type Plan } from "@aw/engine";
import { agentNamesOf } from "@aw/engine/trials";
import { digest } from "@aw/evidence";
import type { Arm, Evaluation } from "../define/evaluation.ts";
import type { Subject } from "./subjects.ts";

/** One arm's one go at one task, before it is run. */
export interface PlannedTrial {
  /** Of its task on the board. */
  readonly name: string;
  readonly subject: Subject;
  readonly arm: Arm;
  readonly repetition: number;
  /** For an arm that is a plan. */
  readonly plan: Plan | null;
  readonly agents: readonly string[];
  readonly pairing: string;
  readonly digest: string;
  /** Whether there is something to hide from its agents, and no sandbox to hide it. */
  readonly unsandboxed: boolean;
}

export const digestOf = (...parts: unknown[]): string => digest(JSON.stringify(parts));

/** A digest of all that the commands of a task meet on its untouched base. */
export function baselineOf({ start, hidden, task }: Subject, { settings, arms }: Evaluation): string {
  const commands = task.acceptance.map(({ command, junit, isPublic }) => [command, junit, isPublic]);
  return digestOf(start, hidden, commands, settings.setup, settings.copy, settings.env, arms[0]?.pattern.timeoutMs);
}

/** What decides how trials come out, besides the evaluation. `generation` is new with each fresh start. */
export interface Circumstances {
  readonly config: Config;
  readonly hasSandbox: boolean;
  readonly generation: string;
}

/** Every trial, with the arms side by side, so that a provider's bad hour or the budget's end meets them alike. */
export function designTrials(
  evaluation: Evaluation,
  subjects: readonly Subject[],
  given: Circumstances,
): PlannedTrial[] {
  const { config, hasSandbox, generation } = given;
  const cells = subjects.flatMap((subject) => {
    const { prompt, acceptance, scope, canaries, hidden, solution } = subject.task;
    const pairing = digestOf(
      baselineOf(subject, evaluation),
      prompt,
      acceptance,
      scope,
      canaries,
      evaluation.trialBudget,
    );
    return evaluation.arms.map((arm) => {
      const plan = arm.kind === "plan" ? arm.planFor(prompt) : null;
      const agents = agentNamesOf(plan?.tasks ?? [arm.pattern]);
      const isLoose = (name: string) => !hasSandbox || agentOf(config, name).agent.sandbox === "off";
      const unsandboxed = Boolean(hidden ?? solution) && agents.some(isLoose);
      const work =
        arm.kind === "agent" ? arm.promptFor(prompt) : arm.kind === "solution" ? subject.solution : plan?.digest;
      const method = digestOf(
        arm.pattern,
        work,
        agents.map((name) => identityOf(config, name)),
        unsandboxed,
      );
      return { subject, arm, plan, agents, pairing, unsandboxed, method };
    });
  });
  return Array.from({ length: evaluation.repetitions }, (_, index) => index + 1).flatMap((repetition) =>
    cells.map(({ method, ...cell }) => {
      const name = `${cell.subject.task.id}:${cell.arm.id}:${repetition}`;
      return { ...cell, name, repetition, digest: digestOf(generation, name, cell.pairing, method) };
    }),
  );
}

/** What makes an agent the one that it is. A new key or a new limit on its provider does not. */
export function identityOf(config: Config, name: string) {
  const { agent, provider } = agentOf(config, name);
  const { base_url, default_model, strong_model, fast_model, effort, upstream_url, protocol } = provider ?? {};
  return [agent, base_url, default_model, strong_model, fast_model, effort, upstream_url, protocol];
}
