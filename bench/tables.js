// Rows as text: tables, the ranking and the missed targets. A row is one measurement, or has one for each of two `sizes`.

const figure = (value) => (value >= 100 ? Math.round(value).toLocaleString("en") : value.toPrecision(3));
const amount = (value, unit) => `${figure(value)} ${unit}`.trim();
const times = (ratio) => `${ratio.toFixed(ratio < 10 ? 2 : 1)}×`;
const cellsOf = (cells) => `| ${cells.join(" | ")} |`;

const isRatio = ({ baseline }) => baseline !== undefined;
const scoreOf = (row) => (isRatio(row) ? row.aw / row.baseline : row.aw);
const isMissed = (row) => scoreOf(row) > row.atMost;
const targetOf = (row) => `≤ ${row.atMost}${isRatio(row) ? "×" : ` ${row.unit}`}`;

const SINGLE = {
  head: ["Case", "aw", "Baseline", "Ratio", "Target"],
  cells: (row) => [
    row.name,
    amount(row.aw, row.unit),
    ...(isRatio(row) ? [`${amount(row.baseline, row.unit)} (${row.against})`, times(scoreOf(row))] : ["", ""]),
    row.atMost === undefined ? "" : `${targetOf(row)}${isMissed(row) ? " **missed**" : ""}`,
  ],
};

const SIZED = {
  head: ["Case", "Floor", "Usual size", "÷ floor", "Ten times", "÷ floor", "Growth"],
  cells: ({ name, sizes: [usual, large] }) => [
    name,
    usual.against ?? "",
    ...[usual, large].flatMap((row) =>
      row ? [amount(row.aw, row.unit), isRatio(row) ? times(scoreOf(row)) : ""] : ["", ""],
    ),
    large ? times(large.aw / usual.aw) : "",
  ],
};

const shapeOf = (row) => (row.sizes ? SIZED : SINGLE);

export const line = (row) => cellsOf(shapeOf(row).cells(row));

/** Of a row with two sizes, the one that is further from its floor. */
function worstOf(row) {
  if (!row.sizes) return row;
  const worst = row.sizes.reduce((a, b) => (scoreOf(b) > scoreOf(a) ? b : a));
  return { ...worst, name: worst === row.sizes[0] ? row.name : `${row.name}, at ten times the size` };
}

/** A row that compares aw with itself at another size (`isGrowth`) has no floor. */
export const ranking = (rows) =>
  rows
    .map(worstOf)
    .filter((row) => isRatio(row) && !row.isGrowth)
    .sort((a, b) => scoreOf(b) - scoreOf(a))
    .map((row) => `${times(scoreOf(row)).padStart(8)}  ${row.name}: ${amount(row.aw, row.unit)} (${row.against})`);

/** Every row with two sizes has one target: to grow no faster than its job, give or take a quarter for noise. */
const MOST_GROWTH = 12.5;

export function missed(rows) {
  const growths = rows
    .filter(({ sizes }) => sizes?.length === 2)
    .map(({ name, sizes: [usual, large] }) => {
      return { name: `${name}, growth`, aw: large.aw, baseline: usual.aw, atMost: MOST_GROWTH };
    });
  return [...rows, ...growths]
    .filter(isMissed)
    .map(
      (row) => `${row.name}: ${isRatio(row) ? times(scoreOf(row)) : amount(row.aw, row.unit)}, not ${targetOf(row)}`,
    );
}

function tablesOf(rows) {
  return [SINGLE, SIZED]
    .map((shape) => [shape.head, rows.filter((row) => shapeOf(row) === shape)])
    .filter(([, own]) => own.length > 0)
    .map(([head, own]) => [cellsOf(head), `|${"---|".repeat(head.length)}`, ...own.map(line)].join("\n"));
}

/** The page with each section's prose as it was, followed by the tables of the rows that name it. */
export function withTables(page, rows) {
  const sections = page.split(/^(?=## )/m).map((text) => {
    const own = rows.filter(({ section }) => text.startsWith(`## ${section}\n`));
    if (own.length === 0) return text.trimEnd();
    const prose = text.split(/\n{2,}/).filter((block) => block.trim() && !block.startsWith("| Case |"));
    return [...prose.map((block) => block.trimEnd()), ...tablesOf(own)].join("\n\n");
  });
  return `${sections.join("\n\n")}\n`;
}
