import { arePluginsOff, NO_PLUGINS } from "../plugins/switch.ts";

/** The argv that starts this same `aw`, with the same plugins. */
export const selfArgv = (): [string, ...string[]] => [
  process.execPath,
  ...process.argv.slice(1, 2),
  ...(arePluginsOff() ? [NO_PLUGINS] : []),
];
