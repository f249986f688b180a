import { digest } from "@aw/evidence";
import type { Config } from "../config/config.ts";
import { InputError } from "../input/error.ts";
import { readHistory } from "../status/read.ts";
import { type Project, placesOf, slug } from "../store/places.ts";
import { isTeamBoard, rootOf } from "../teams/names.ts";
import { budgetFor, type StatedBudget } from "./budget.ts";
import { compilePlan, resolveCheck } from "./compile.ts";
import { readDocument } from "./load.ts";
import { type Charter, charterOf, type Plan, type Settings } from "./plan.ts";

/** What a person says of the settings of a board that has no plan file. What is left out stays as the board has it. */
export interface BoardSettings {
  /** A plan file whose settings it takes. Its tasks are ignored. */
  readonly settingsFile?: string;
  readonly checks?: readonly string[];
  /** Empty for none. */
  readonly setup?: string;
  readonly copy?: readonly string[];
  readonly concurrency?: number;
  readonly budget?: StatedBudget;
}

/** A board whose tasks are added as it runs. */
export interface OpenBoard extends BoardSettings {
  readonly name: string;
  /** The arguments of `aw` that continue it. */
  readonly args?: readonly string[];
  /** The agents that a lead may use. */
  readonly workers?: readonly string[];
  /** For a lead that aw starts. Such a board always has a budget. */
  readonly lead?: Charter["lead"] & { readonly goal: string; readonly isDraft: boolean; readonly fresh: boolean };
}

const PLACEHOLDER = [{ id: "placeholder", gate: "A plan needs a task." }];

/** A plan with no tasks of its own. Returns the configuration too, with the checks that the settings file names. */
export function planOfOpenBoard(given: OpenBoard, project: Project, base: Config): { plan: Plan; config: Config } {
  const root = isTeamBoard(given.name) && rootOf(given.name);
  if (root) throw new InputError("REFUSED", `Only its root runs a team's board: aw run --board ${root}`);
  const name = slug(given.name);
  if (!name) throw new InputError("INVALID_ARGUMENT", `"${given.name}" cannot name a board. Use a letter or a digit.`);
  const recorded = readHistory(placesOf(project, name)).progress?.plan;
  const earlier = recorded && charterOf(recorded.source);
  const { plan: fromFile, settings } = settingsOfBoard(name, given, recorded?.settings, base, earlier?.namedChecks);
  const charter = charterFor(name, given, earlier, fromFile.namedChecks);
  const config = { ...base, checks: charter.namedChecks };
  const args = given.args ?? (recorded && "args" in recorded.source ? recorded.source.args : ["run", "--board", name]);
  const source = { args, open: charter };
  return { plan: { ...fromFile, name, source, settings, tasks: [], digest: digest(JSON.stringify(settings)) }, config };
}

/** The settings that `given` and the `recorded` ones come to, and a plan that has all the board's named checks. */
export function settingsOfBoard(
  name: string,
  given: BoardSettings & Pick<OpenBoard, "lead">,
  recorded: Settings | undefined,
  config: Config,
  named: Charter["namedChecks"] = {},
): { plan: Plan; settings: Settings } {
  const { settingsFile, setup, copy } = given;
  const file = settingsFile === undefined ? undefined : readDocument(settingsFile);
  const origin = { source: { args: [] }, name, dir: ".", place: () => `board ${name}:`, ...file?.origin };
  const flags = { ...(setup !== undefined && { setup: setup || null }), ...(copy && { copy }) };
  const plan = compilePlan({ ...Object(file?.document), ...flags, tasks: PLACEHOLDER }, origin, config);
  const namedChecks = { ...named, ...plan.namedChecks };
  const earlier = (!file && recorded) || plan.settings;
  const settings = {
    ...earlier,
    concurrency: given.concurrency ?? earlier.concurrency,
    checks: given.checks?.map((check) => resolveCheck(check, namedChecks)) ?? earlier.checks,
    setup: setup === undefined ? earlier.setup : plan.settings.setup,
    copy: copy ? plan.settings.copy : earlier.copy,
    ...budgetFor(given.budget, earlier, given.lead !== undefined),
  };
  return { plan: { ...plan, namedChecks }, settings };
}

function charterFor(
  name: string,
  { lead, workers }: OpenBoard,
  earlier: Charter | undefined,
  named: Plan["namedChecks"],
): Charter {
  const goal = lead ? digest(lead.goal) : (earlier?.goal ?? null);
  if (earlier?.goal && goal !== earlier.goal && !lead?.fresh) {
    throw new InputError(
      "NAME_TAKEN",
      `The board "${name}" has another goal. Name a new --board, or start over with --fresh.`,
    );
  }
  return {
    goal,
    lead: leadFor(lead, earlier?.lead),
    isDraft: lead?.isDraft ?? false,
    workers: workers ?? earlier?.workers ?? null,
    namedChecks: named,
  };
}

/** A model belongs to the agent that it was named with. */
function leadFor({ agent, model }: Charter["lead"] = {}, earlier: Charter["lead"] = {}): Charter["lead"] {
  const isSameAgent = agent === undefined || agent === earlier.agent;
  return isSameAgent ? { agent: earlier.agent, model: model ?? earlier.model } : { agent, model };
}
