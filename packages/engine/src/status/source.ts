import type { ListOptions } from "../imports/convert.ts";
import type { Source } from "../plan/plan.ts";

/** What it takes to run a board again: a file and how it was read, or else aw's arguments. */
export type SourceStatus =
  | {
      readonly file: string;
      readonly set?: Readonly<Record<string, string>>;
      readonly list?: ListOptions;
      readonly script?: { readonly name?: string; readonly args?: unknown };
    }
  | { readonly args: readonly string[] };

export function sourceStatus(source: Source): SourceStatus {
  if (!("file" in source)) return { args: source.args };
  const { file, set, list, script } = source;
  return { file, set, list, script: script && { name: script.name, args: script.args } };
}
