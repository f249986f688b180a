/**
 * Whether a pattern of an ignore or attributes file could match a path in ASCII, or a folder above it. It errs towards
 * yes, which only means that git is asked: it forgets order, anchors and case, and gives up at an escape or an unusual class.
 */
export function couldMatch(pattern: string): (path: string) => boolean {
  const parts = pattern
    .replace(/\[[!^]?[\w.+-]+\]|[[\\].*/gs, "*")
    .toLowerCase()
    .split("/")
    .filter(Boolean)
    .map((part) => part.split(/[*?]+/));
  return (path) => {
    const names = path.toLowerCase().split("/");
    return parts.every((pieces) => names.some((name) => fits(name, pieces)));
  };
}

/** Whether `name` is the pieces in order, with anything between them. */
function fits(name: string, pieces: readonly string[]): boolean {
  if (pieces.length === 1) return name === pieces[0];
  if (!name.startsWith(pieces[0] ?? "") || !name.endsWith(pieces.at(-1) ?? "")) return false;
  let from = 0;
  return pieces.every((piece) => {
    const at = name.indexOf(piece, from);
    from = at + piece.length;
    return at >= 0;
  });
}

/** Git reads a line up to its first NUL. */
const linesOf = (text: string) =>
  text
    .replace(/^\uFEFF/, "")
    .split("\n")
    .map((line) => line.replace(/\0.*/s, ""));

/** The patterns of an ignore file that could hide something. */
export function ignorePatterns(text: string): string[] {
  return linesOf(text)
    .map((line) => line.replace(/\r$/, "").replace(/ +$/, ""))
    .filter((line) => line !== "" && !/^[#!]/.test(line));
}

// On a file with no carriage return, none of these changes what is stored or checked out.
const HARMLESS = /^(?!eol=crlf)[-!]?(text|eol|crlf|binary|diff|merge|whitespace|export-\w+|linguist-[\w-]+)(=.*)?$/;

/** The patterns of an attributes file that could have a file with no carriage return stored, or checked out, as something else. */
export function convertingPatterns(text: string): string[] {
  return linesOf(text).flatMap((line) => {
    const [pattern, ...attributes] = line.split(/[ \t\r]+/).filter(Boolean);
    if (!pattern || pattern.startsWith("#")) return [];
    if (pattern.startsWith('"') || pattern.startsWith("[attr]")) return "*";
    return attributes.every((attribute) => HARMLESS.test(attribute)) ? [] : pattern;
  });
}
