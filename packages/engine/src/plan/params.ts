import { fill, placeholdersIn, variableFor } from "../flow/placeholders.ts";
import type { Problem } from "../input/problems.ts";
import { suggest } from "../input/suggest.ts";
import type { PlanDocument } from "./schema.ts";

export type Params = Readonly<Record<string, string>>;

/** A plan's parameters, with those that were `set` in place of their defaults. */
export function resolveParams({ params: declared = {} }: PlanDocument, set: Params = {}) {
  const names = Object.keys(declared);
  const values = { ...declared, ...set };
  const unknown = Object.keys(set).filter((name) => !names.includes(name));
  const problems: Problem[] = [
    ...clashesAmong(names),
    ...unknown.map((name) => ({
      path: ["params"],
      message: `--set names "${name}", which is not under "params". ${suggest(name, names, "parameters")}`,
    })),
    ...names.flatMap((name) =>
      values[name] === null
        ? {
            path: ["params", name],
            isKey: true,
            message: `the parameter "${name}" has no default. Add --set ${name}=VALUE`,
          }
        : [],
    ),
  ];
  const params: Params = Object.fromEntries(names.map((name) => [name, values[name] ?? ""]));
  return { params, problems };
}

/** Letter case and dashes are lost in a variable's name, so a command would get one value for both. */
function clashesAmong(names: readonly string[]): Problem[] {
  const owners = new Map<string, string>();
  return names.flatMap((name) => {
    const variable = variableFor("PARAM", name);
    const earlier = owners.get(variable);
    owners.set(variable, name);
    const message = `the parameters "${earlier}" and "${name}" would both be $${variable}. Rename one.`;
    return earlier === undefined ? [] : { path: ["params", name], isKey: true, message };
  });
}

export const paramVariables = (params: Params): Params =>
  Object.fromEntries(Object.entries(params).map(([name, value]) => [variableFor("PARAM", name), value]));

export const withParams = (text: string, params: Params): string =>
  fill(text, (name) => (name.startsWith("params.") ? params[name.slice("params.".length)] : undefined));

/** The parameters that `texts` mention, by placeholder or by variable. */
export function mentionedParams(texts: readonly string[], params: Params): Params {
  const placeholders = new Set(texts.flatMap(placeholdersIn));
  const isMentioned = (name: string) =>
    placeholders.has(`params.${name}`) || texts.some((text) => text.includes(variableFor("PARAM", name)));
  return Object.fromEntries(Object.entries(params).filter(([name]) => isMentioned(name)));
}
