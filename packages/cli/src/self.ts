/** The argv that starts this same `aw`. */
export const selfArgv = (): [string, ...string[]] => [process.execPath, ...process.argv.slice(1, 2)];
