import { digest } from "@aw/evidence";
import type { Config } from "../config/config.ts";
import { InputError } from "../input/error.ts";
import { readHistory } from "../status/read.ts";
import { type Project, placesOf, slug } from "../store/places.ts";
import { compilePlan, resolveCheck } from "./compile.ts";
import { readDocument } from "./load.ts";
import type { Budget, Plan } from "./plan.ts";

/** What a person says of a board whose tasks are added as it runs. What is left out stays as the board has it. */
export interface OpenBoard {
  readonly name: string;
  /** The arguments of `aw` that continue it. */
  readonly args?: readonly string[];
  /** A plan file whose settings it takes. Its tasks are ignored. */
  readonly settingsFile?: string;
  readonly checks?: readonly string[];
  readonly concurrency?: number;
  readonly budget?: Partial<Budget>;
  /** For a new board with no budget of any kind. It binds only the agents whose cost can be measured. */
  readonly defaultUsd?: number;
}

const PLACEHOLDER = [{ id: "placeholder", gate: "A plan needs a task." }];

/** A plan with no tasks of its own. Returns the configuration too, with the checks that the settings file names. */
export function planOfOpenBoard(given: OpenBoard, project: Project, base: Config): { plan: Plan; config: Config } {
  const name = slug(given.name);
  if (!name) throw new InputError("INVALID_ARGUMENT", `"${given.name}" cannot name a board. Use a letter or a digit.`);
  const file = given.settingsFile === undefined ? undefined : readDocument(given.settingsFile);
  const origin = { source: { args: [] }, name, dir: ".", place: () => `board ${name}:`, ...file?.origin };
  const fromFile = compilePlan({ ...Object(file?.document), tasks: PLACEHOLDER }, origin, base);

  const recorded = readHistory(placesOf(project, name)).progress?.plan;
  const earlier = (!file && recorded?.settings) || fromFile.settings;
  const config = { ...base, checks: fromFile.namedChecks };
  const checks = given.checks?.map((check) => resolveCheck(check, config.checks));
  const stated = {
    usd: given.budget?.usd ?? earlier.budget.usd,
    tokens: given.budget?.tokens ?? earlier.budget.tokens,
  };
  const isDefault = stated.usd === null && stated.tokens === null && given.defaultUsd !== undefined;
  const settings = {
    ...earlier,
    concurrency: given.concurrency ?? earlier.concurrency,
    checks: checks ?? earlier.checks,
    budget: isDefault ? { usd: given.defaultUsd, tokens: null } : stated,
    isBudgetDefault: isDefault || (earlier.isBudgetDefault && given.budget?.usd === undefined),
  };
  const args = given.args ?? (recorded && "args" in recorded.source ? recorded.source.args : ["run", "--board", name]);
  const source = { args, isOpen: true };
  return { plan: { ...fromFile, name, source, settings, tasks: [], digest: digest(JSON.stringify(settings)) }, config };
}
