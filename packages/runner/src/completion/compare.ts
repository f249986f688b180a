import { posix } from "node:path";
import {
  type CheckResult,
  type Completion,
  type CompletionReview,
  commandKey,
  completionSchema,
  type Unread,
} from "@aw/evidence";
import { listed } from "../record/errors.ts";
import { HANDOVER_FILE } from "./handover.ts";

/** What the host saw for itself. */
export interface Facts {
  readonly changed: readonly string[];
  readonly checks: readonly CheckResult[];
}

const BARE_MARKER = /^(|(todo|tbd|fixme|xxx+|n\/?a|placeholder)[.:!]?|[.…?-]+)$/i;
// Angle brackets alone make no placeholder, since markup has them too.
const BLANK_TO_FILL = /^<(.*)>$/;
const LEADING_MARKER = /^(TODO|TBD)\b/;
const MOST_KEPT = 100;

/** Sets what a task handed over against the facts. */
export function compareCompletion(handed: Buffer | Unread, facts: Facts): CompletionReview {
  const completion = typeof handed === "string" ? `${HANDOVER_FILE} ${handed}.` : parse(handed);
  if (typeof completion === "string") {
    const status = handed === "is missing" ? "missing" : "invalid";
    return { status, result: null, problems: [completion], unconfirmed: [], unmentioned: [] };
  }
  const claimed = new Set(completion.changed_files.map((path) => posix.normalize(path)));
  const checked = new Set(facts.checks.map(textOf));
  const problems = [
    ...emptiness(completion),
    ...inconsistencies(completion),
    ...falsehoods(completion, claimed, facts),
  ];
  const few = (texts: readonly string[]) => texts.slice(0, MOST_KEPT).map((text) => text.slice(0, 1000));
  return {
    status: problems.length === 0 ? "valid" : "invalid",
    result: completion.result,
    problems: few(problems),
    unconfirmed: few(completion.commands.map(textOf).filter((text) => !checked.has(text))),
    unmentioned: few(facts.changed.filter((path) => !claimed.has(path))),
  };
}

/** The completion, or why it is none. */
function parse(bytes: Buffer): Completion | string {
  try {
    const { data, error } = completionSchema.safeParse(JSON.parse(bytes.toString()));
    const issues = error?.issues.map(({ path, message }) => `${path.join(".") || "the file"} (${message})`) ?? [];
    return data ?? `It has the wrong form at ${listed(issues)}.`;
  } catch (error) {
    if (error instanceof SyntaxError) return `${HANDOVER_FILE} is not JSON.`;
    throw error;
  }
}

const textOf = ({ command }: Pick<CheckResult, "command">) => commandKey(command);

const naming = (sentence: string, names: readonly string[]) =>
  names.length > 0 ? [`${sentence}: ${listed(names)}.`] : [];

const idsOf = (criteria: Completion["criteria"]) => criteria.map(({ id }) => id);

function isPlaceholder(text: string): boolean {
  const unwrapped = text.trim().replace(BLANK_TO_FILL, "$1");
  return BARE_MARKER.test(unwrapped) || LEADING_MARKER.test(unwrapped);
}

function emptiness({ criteria, commands, unresolved }: Completion): string[] {
  const texts = [...criteria.flatMap(({ id, evidence }) => [id, ...evidence]), ...commands.map(textOf), ...unresolved];
  const placeholders = texts.filter(isPlaceholder).map((text) => JSON.stringify(text));
  return [
    ...naming("It has placeholders", placeholders),
    ...naming("It gives no evidence for", idsOf(criteria.filter(({ evidence }) => evidence.length === 0))),
  ];
}

function inconsistencies({ result, criteria, commands, unresolved }: Completion): string[] {
  if (result !== "completed") return unresolved.length > 0 ? [] : [`It says ${result}, and names nothing unresolved.`];
  // A command may fail and then pass, as when a test is written first.
  const lastExits = new Map(commands.map((ran) => [textOf(ran), ran.exit_code]));
  return [
    ...(criteria.length === 0 ? ["It says completed, and has no criterion."] : []),
    ...naming("It says completed, and these did not pass", [
      ...idsOf(criteria.filter(({ result }) => result !== "pass")),
      ...[...lastExits].flatMap(([text, code]) => (code === 0 ? [] : text)),
    ]),
    ...naming("It says completed, and leaves unresolved", unresolved),
  ];
}

function falsehoods({ result, commands }: Completion, claimed: ReadonlySet<string>, facts: Facts): string[] {
  const changed = new Set(facts.changed);
  const passes = new Set(commands.filter(({ exit_code }) => exit_code === 0).map(textOf));
  const failures = facts.checks.filter(({ passed }) => !passed).map(textOf);
  return [
    ...naming(
      "It lists files that did not change",
      [...claimed].filter((path) => !changed.has(path)),
    ),
    ...naming(
      "It claims a pass where the host saw a failure",
      failures.filter((text) => result === "completed" || passes.has(text)),
    ),
  ];
}
