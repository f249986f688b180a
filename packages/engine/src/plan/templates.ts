import { load } from "js-yaml";
import { InputError } from "../input/error.ts";
import { suggest } from "../input/suggest.ts";
import { likelySetup, setupLine, starterPlan } from "./starter.ts";

/** A common shape of plan. */
export interface Template {
  readonly name: string;
  readonly summary: string;
  /** What the names that a person gives stand for, and those that are used if they give none. */
  readonly parts: {
    readonly are: string;
    readonly usual: readonly string[];
    readonly least: number;
    readonly most?: number;
  };
  tasks(parts: readonly string[]): string[];
}

const word = (text: string) =>
  /^[a-z][\w-]*$/i.test(text) && !/^(null|true|false)$/i.test(text) ? text : JSON.stringify(text);

/** A task with a prompt. `keys` are lines of YAML. */
const task = (id: string, dependsOn: readonly string[], keys: readonly string[], prompt: readonly string[]) =>
  [
    `  - id: ${word(id)}`,
    ...(dependsOn.length > 0 ? [`depends_on: [${dependsOn.map(word).join(", ")}]`] : []),
    ...keys,
    "prompt: |",
    ...prompt.map((line) => `  ${line}`),
  ].join("\n    ");

const GOAL = "{{ params.goal }}";

/** The templates that `aw plan template` offers. */
export const TEMPLATES: readonly Template[] = [
  {
    name: "pipeline",
    summary: "steps in a row, each starting with the work of the one before",
    parts: { are: "steps", usual: ["implement", "test", "document"], least: 1 },
    tasks: (steps) =>
      steps.map((step, index) =>
        task(
          step,
          steps.slice(Math.max(0, index - 1), index),
          [],
          [`The goal: ${GOAL}`, `It is reached in steps: ${steps.join(", ")}. Do only this one: ${step}.`],
        ),
      ),
  },
  {
    name: "parallel-review-fan-in",
    summary: "one change, read by several reviewers at once, and a last task that acts on what they found",
    parts: { are: "things to review for", usual: ["correctness", "security", "simplicity"], least: 2 },
    tasks(angles) {
      const reviews = angles.map((angle) => `review-${angle}`);
      return [
        task("implement", [], [], [GOAL]),
        ...angles.map((angle) =>
          task(
            `review-${angle}`,
            ["implement"],
            ["changes: none", "verify: auto"],
            [
              `The last commit was made for this goal: ${GOAL}`,
              `Review it for ${angle} alone. Change nothing. List each finding with its file and line, worst first.`,
            ],
          ),
        ),
        task(
          "fan-in",
          reviews,
          ["changes: optional"],
          [
            `The last commit was made for this goal: ${GOAL}`,
            "Check each reviewer's findings against the code. Fix those that hold, and say why the others do not.",
          ],
        ),
      ];
    },
  },
  {
    name: "implementation-independent-review",
    summary: "one change, which lands only once a second agent has approved it",
    parts: { are: "agents, the author and then the reviewer", usual: ["claude", "codex"], least: 2, most: 2 },
    tasks: ([author = "", reviewer = ""]) => [
      task(
        "implement",
        [],
        [
          `agent: ${word(author)}`,
          "retries: 2 # a rejection comes back to the author, with its reasons",
          "review:",
          `  agent: ${word(reviewer)} # in a conversation of its own, and read-only`,
          "  prompt: Does the change do all that was asked, with tests that would fail without it?",
        ],
        [GOAL],
      ),
    ],
  },
];

/** A plan in the shape called `name`, with the checks that the repository at `root` likely uses. */
export function planFromTemplate(
  name: string,
  given: readonly string[],
  root: string,
): { text: string; document: unknown } {
  const misuse = (message: string) => new InputError("INVALID_ARGUMENT", message);
  const template = TEMPLATES.find((template) => template.name === name.toLowerCase());
  if (!template) {
    const names = TEMPLATES.map(({ name }) => name);
    throw misuse(`There is no template "${name}". ${suggest(name, names, "templates")}`);
  }
  const { are, usual, least, most = Number.POSITIVE_INFINITY } = template.parts;
  const parts = given.length > 0 ? given.flatMap((part) => part.split(",")).map((part) => part.trim()) : usual;
  if (parts.length < least || parts.length > most) {
    throw misuse(`${name} takes ${least === most ? least : `at least ${least}`} ${are}, such as: ${usual.join(" ")}`);
  }
  if (parts.some((part) => !/^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._-]*$/u.test(part))) {
    throw misuse(`Name the ${are} with letters, digits, spaces, ".", "-" and "_".`);
  }
  if (most !== least && new Set(parts).size < parts.length)
    throw misuse(`Two of the ${are} have one name. Rename one.`);
  const [{ check }, setup] = [starterPlan(root), likelySetup(root)];
  const text = [
    `# ${template.name}: ${template.summary}.`,
    'params:\n  goal: Say here what is to be done. # or run it with --set goal="…"',
    check ? `checks: [${check}]` : "# checks: [make test] # with none, each change waits for your approval",
    ...(setup ? [setupLine(setup)] : []),
    `tasks:\n${template.tasks(parts).join("\n\n")}\n`,
  ].join("\n");
  return { text, document: load(text) };
}
