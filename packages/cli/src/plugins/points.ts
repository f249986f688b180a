import { recordPlugin } from "@aw/runner";
import { agentKinds, registerAgentKind } from "@aw/subagent";
import type { Command } from "commander";
import { added } from "./added.ts";
import { addCommand, tryCommand } from "./command.ts";
import { modulesAround } from "./discover.ts";
import { importerOf } from "./importer.ts";
import type { Offer } from "./load.ts";
import type { Package } from "./package.ts";
import { scorerOf } from "./scorer.ts";

/** A place where plugins can add things. */
interface Point<Thing> {
  readonly noun: string;
  /** The names that aw itself has. */
  taken(program: Command): readonly string[];
  /** Throws for a thing that `add` would refuse, so that adding cannot fail half way. */
  check?(name: string, thing: Thing, program: Command): void;
  add(name: string, thing: Thing, from: Package, program: Command): void;
}

/** Asking the libraries would load them in every command. A test holds these to the libraries' own tables. */
const BUILT_IN = {
  importers: "workflow-snapshot task-master github-issues beads spec-kit markdown-checklist".split(" "),
  scorers: [
    "completion_presence",
    "schema_validity",
    "acceptance_commands",
    "regression_guard",
    "evidence_fidelity",
    "writable_scope",
    "oracle_leak",
  ],
};

export const POINTS: { readonly [Key in keyof Offer]: Point<Offer[Key][string]> } = {
  commands: {
    noun: "command",
    taken: (program) => ["help", ...program.commands.flatMap((command) => [command.name(), ...command.aliases()])],
    check: tryCommand,
    add: addCommand,
  },
  agentKinds: {
    noun: "agent kind",
    taken: agentKinds,
    add(name, kind, from) {
      // The sandbox hides the configuration's folder, where the plugin and its dependencies usually are.
      registerAgentKind(name, { ...kind, readable: [modulesAround(from.dir) ?? from.dir] });
      recordPlugin(from, name);
    },
  },
  importers: {
    noun: "importer",
    taken: () => BUILT_IN.importers,
    add: (name, importer, from) => void added.importers.push(importerOf(name, importer, from)),
  },
  scorers: {
    noun: "scorer",
    taken: () => BUILT_IN.scorers,
    add: (name, scorer, from) => void Object.assign(added.scorers, { [name]: scorerOf(scorer, from) }),
  },
};

/** One thing that a plugin offers, bound to its point. */
export interface Addition {
  readonly point: keyof Offer;
  readonly name: string;
  check(): void;
  add(): void;
}

export function additionsOf(offer: Offer, from: Package, program: Command): Addition[] {
  function at<Key extends keyof Offer>(point: Key): Addition[] {
    const { check, add } = POINTS[point];
    return (Object.entries(offer[point]) as [string, Offer[Key][string]][]).map(([name, thing]) => ({
      point,
      name,
      check: () => check?.(name, thing, program),
      add: () => add(name, thing, from, program),
    }));
  }
  return (Object.keys(POINTS) as (keyof Offer)[]).flatMap(at);
}
