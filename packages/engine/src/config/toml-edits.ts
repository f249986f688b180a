import { stringify } from "smol-toml";
import { type AST, getStaticTOMLValue, parseTOML } from "toml-eslint-parser";

/** A table, or a value at the top level. With no `value`, it is removed. */
export interface Edit {
  readonly path: readonly [string] | readonly [string, string];
  readonly value?: unknown;
}

/** Changes the lines that hold `path`, and no others. A comment on a line of its own always stays. */
export function applyEdit(text: string, { path, value }: Edit): string {
  const [top, name] = path;
  const nodes = nodesUnder(text, path);
  const [first] = nodes;
  const line = value === undefined ? "" : stringify({ [top]: name === undefined ? value : { [name]: value } }).trim();
  if (line && name === undefined) {
    // Below the first table header it would belong to that table.
    if (!first) return `${line}\n${text && "\n"}${text}`;
    return text.slice(0, first.range[0]) + line + text.slice(first.range[1]);
  }
  const rest = nodes.reduceRight(withoutLines, text);
  return line ? `${rest.trimEnd()}${rest.trim() && "\n\n"}${line}\n` : rest;
}

type Span = Pick<AST.TOMLKeyValue, "range">;

/** The headers and the pairs at or below `path`, in the order of the text. */
function nodesUnder(text: string, path: readonly string[]): Span[] {
  const isUnder = (keys: readonly unknown[]) => path.every((key, index) => keys[index] === key);
  const pairs = (prefix: readonly unknown[], body: AST.TOMLKeyValue[]) =>
    body.filter(({ key }) => isUnder([...prefix, ...getStaticTOMLValue(key)]));
  return parseTOML(text, { tomlVersion: "1.1" }).body[0].body.flatMap((node): Span[] => {
    if (node.type === "TOMLKeyValue") return pairs([], [node]);
    return [...(isUnder(node.resolvedKey) ? [node.key] : []), ...pairs(node.resolvedKey, node.body)];
  });
}

function withoutLines(text: string, { range: [start, end] }: Span): string {
  const lineEnd = text.indexOf("\n", end);
  return text.slice(0, text.lastIndexOf("\n", start) + 1) + (lineEnd < 0 ? "" : text.slice(lineEnd + 1));
}
