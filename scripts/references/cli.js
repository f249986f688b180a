import { code, NOTICE, page, prose, table } from "./markdown.js";

const EVERYWHERE = ["--json", "--help"];

const CONVENTIONS = `\`aw commands --json\` gives this page as data. [Flags, JSON and exit codes](../conventions.md) has what all commands share.`;

function optionRow({ long, short, alias, description, required, default: initial, value }) {
  const flags = [short, long, alias].filter(Boolean).join(", ");
  const typed = value ? ` <${value.choices?.join("|") ?? value.name}>` : "";
  const terms = required ? " (required)" : initial === null ? "" : ` (default: ${initial})`;
  return [code(flags + typed), prose(description + terms)];
}

const optionTable = (options) => options.length > 0 && table(["Option", "Meaning"], options.map(optionRow));

const section = ({ name, usage, summary, arguments: args, options }) => [
  `### aw ${name}`,
  `${code(usage)}: ${prose(summary)}.`,
  args
    .filter(({ choices }) => choices)
    .map(({ name, choices }) => `${code(name)} is one of ${choices.map(code).join(", ")}.`),
  optionTable(options.filter(({ long }) => !EVERYWHERE.includes(long))),
];

const link = ({ name }) => `[${name}](#aw-${name.replaceAll(" ", "-")})`;

/** The page for what `aw commands --json` prints. */
export function cliReference({ commands, options, exit_codes }) {
  const groups = [...new Set(commands.map(({ group }) => group))].map((name) => ({
    name,
    members: commands.filter(({ group }) => group === name),
  }));
  return page(
    NOTICE,
    "# Commands",
    table(
      ["Purpose", "Commands"],
      groups.map(({ name, members }) => [name, members.map(link).join(", ")]),
    ),
    CONVENTIONS,
    optionTable(options),
    table(
      ["Exit code", "Meaning"],
      Object.entries(exit_codes).map(([name, number]) => [String(number), name.replace("_", " ")]),
    ),
    groups.map(({ name, members }) => [`## ${name}`, members.map(section)]),
  );
}
