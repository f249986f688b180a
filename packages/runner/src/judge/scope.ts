import picomatch from "picomatch";

/** The paths that `scope` does not allow. With no glob that allows, all is allowed; a glob after `!` protects. */
export function outsideScope(paths: readonly string[], scope: readonly string[]): string[] {
  return scope.length === 0 ? [] : paths.filter(forbiddenBy(scope));
}

/** The paths that `scope` allows. */
export function inScope(paths: readonly string[], scope: readonly string[]): string[] {
  const isForbidden = forbiddenBy(scope);
  return paths.filter((path) => !isForbidden(path));
}

/** The glob that matches just this path. */
export const literalGlob = (path: string): string => path.replace(/[\\*?[\]{}!+@|"^$]/g, "\\$&");

function forbiddenBy(scope: readonly string[]): (path: string) => boolean {
  const allowing = scope.filter((glob) => !glob.startsWith("!"));
  const isAllowed = allowing.length > 0 ? matcher(allowing) : () => true;
  const isProtected = matcher(scope.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1)));
  return (path) => isProtected(path) || !isAllowed(path);
}

function matcher(globs: readonly string[]): (path: string) => boolean {
  // A folder's name stands for all in it. Brackets of this kind are common in paths and rare in globs.
  const patterns = globs
    .map((glob) => glob.replace(/^\.?\/|\/$/g, "").replace(/[()]/g, "\\$&"))
    .flatMap((glob) => (glob === "" || glob === "." ? "**" : [glob, `${glob}/**`]));
  const matches = picomatch(patterns, { dot: true, nonegate: true, flags: "s" });
  return (path) => matches(path);
}
