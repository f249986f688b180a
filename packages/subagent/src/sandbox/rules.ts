import { existsSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, resolve } from "node:path";
import { credentialPaths } from "./credentials.ts";
import { needsOf } from "./needs.ts";
import type { Command, Confinement } from "./sandbox.ts";

/** `covered` is hidden, except for what the command needs in order to start. */
export type Access = "read" | "write" | "hidden" | "covered";

export interface Rule {
  /** With no symbolic link in it. */
  path: string;
  access: Access;
}

export interface Rules {
  /** Outermost first, so that a later rule overrides an earlier one. None repeats what it would inherit. */
  list: Rule[];
  /** Visible paths as they were spelt, where that goes through a symbolic link. */
  aliases: string[];
  /** Writable folders above a protected path. Renaming one would carry the protection away and free the path. */
  anchors: string[];
}

export const isWithin = (path: string, folder: string) =>
  path === folder || path.startsWith(folder === "/" ? folder : `${folder}/`);

/** The access that `path` has under `rules`. */
export const accessTo = (path: string, rules: Rule[]): Access =>
  rules.findLast((rule) => isWithin(path, rule.path))?.access ?? "read";

export const isVisible = (access: Access) => access === "read" || access === "write";

export const outermostFirst = (rules: Rule[]) => rules.toSorted((a, b) => a.path.length - b.path.length);

/** Turns a sandbox's wishes into one ordered list that either backend can enforce. */
export function rulesFor(command: Command, sandbox: Confinement): Rules {
  const aliases = new Set<string>();
  const real = (paths: (string | undefined)[], access: Access): Rule[] =>
    [...new Set(paths)].flatMap((given) => {
      if (!given || !existsSync(given)) return [];
      const path = realpathSync.native(given);
      if (isVisible(access) && path !== given) aliases.add(resolve(given));
      return [{ path, access }];
    });

  const { HOME, XDG_CONFIG_HOME } = command.env;
  // For one path, the last of these wins.
  const wishes = [
    ...real(["/tmp", "/run", "/var/run", tmpdir(), command.env.TMPDIR], "covered"),
    ...real([process.env, sandbox.user ?? { HOME, XDG_CONFIG_HOME }].flatMap(credentialPaths), "hidden"),
    ...real(sandbox.readable, "read"),
    ...real([...sandbox.writable, sandbox.caches], "write"),
    ...real(sandbox.hidden, "hidden"),
  ];
  const stated = outermostFirst([...new Map(wishes.map((rule) => [rule.path, rule])).values()]);
  const needed = real(needsOf(command, sandbox.needed), "read").filter(
    ({ path }) => accessTo(path, stated) === "covered" && !stated.some((rule) => rule.path === path),
  );

  const list: Rule[] = [];
  for (const rule of outermostFirst([...stated, ...needed])) {
    const inherited = accessTo(rule.path, list);
    if (rule.access !== inherited && (isVisible(rule.access) || isVisible(inherited))) list.push(rule);
  }
  return { list, aliases: [...aliases], anchors: anchorsOf(list) };
}

function anchorsOf(list: Rule[]): string[] {
  const isLoose = (folder: string) => accessTo(folder, list) === "write" && !list.some(({ path }) => path === folder);
  const above = (path: string): string[] => (isLoose(dirname(path)) ? [dirname(path), ...above(dirname(path))] : []);
  return [...new Set(list.flatMap(({ path, access }) => (access === "write" ? [] : above(path))))];
}
