import type { Contract } from "@aw/evidence";

type Plugin = NonNullable<Contract["plugins"]>[number];

const byKind = new Map<string, Plugin>();
const ofPlan = new Set<Plugin>();

/**
 * Has the contracts that this process writes from now on name a plugin: those of the agents of `kind`, or with no
 * kind all of them, as when it has written their plan.
 */
export function recordPlugin(plugin: Plugin, kind?: string): void {
  if (kind === undefined) ofPlan.add(plugin);
  else byKind.set(kind, plugin);
}

/** Undefined if a run of that kind of agent uses none. */
export function pluginsUsedBy(kind: string | undefined): Contract["plugins"] {
  const used = [...ofPlan, (kind && byKind.get(kind)) || []].flat();
  const unique = new Map(used.map(({ name, version, sha256 }) => [name, { name, version, sha256 }]));
  return unique.size > 0 ? [...unique.values()] : undefined;
}
