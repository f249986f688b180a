import { realpathSync } from "node:fs";
import type { Access, Rule, Rules } from "./rules.ts";
import type { Command, Confinement } from "./sandbox.ts";

export const SANDBOX_EXEC = "/usr/bin/sandbox-exec";

// In a Seatbelt profile the last rule that matches wins. There is no PID namespace, so the environments of other
// processes, aw's keys among them, must be closed by name. Two fcntls, 80 and 110, change a file that is open only for
// reading, and the preferences daemon writes on a process's behalf: file-write* covers neither.
const BASE = `(version 1)
(allow default)
(deny file-write*)
(allow file-write* (literal "/dev/null") (literal "/dev/zero") (literal "/dev/ptmx") (literal "/dev/dtracehelper")
  (literal "/dev/tty") (regex #"^/dev/(fd/|std)"))
(allow file-write* (require-all (regex #"^/dev/ttys[0-9]+") (extension "com.apple.sandbox.pty")))
(deny system-fcntl (fcntl-command 80 110))
(deny user-preference-write)
(deny process-info*)
(allow process-info* (target same-sandbox))
(deny sysctl-read (sysctl-name-prefix "kern.procargs"))
(deny signal)
(allow signal (target same-sandbox))
(deny appleevent-send lsopen job-creation)
(deny network-outbound (remote unix-socket))
(allow network-outbound (remote unix-socket (path-literal "/private/var/run/mDNSResponder")))`;
const NO_KEYCHAIN = `(deny mach-lookup (global-name "com.apple.SecurityServer"))`;

// Metadata stays readable, because reaching a visible folder under a hidden one means looking up its ancestors.
const conceal = (where: string) => `(deny file-read-data file-read-xattr file-write* ${where})`;
const CLAUSES: Record<Access, (where: string) => string> = {
  hidden: conceal,
  covered: conceal,
  read: (where) => `(allow file-read-data file-read-xattr ${where}) (deny file-write* ${where})`,
  write: (where) =>
    `(allow file-read-data file-read-xattr file-write* ${where}) (allow network-outbound (remote unix-socket ${where}))`,
};
const anchor = (where: string) => `(deny file-write-unlink ${where})`;

export function seatbelt(
  command: Command,
  { list, anchors }: Rules,
  { temp, shared = [], isOffline }: Confinement,
): Command {
  if (isOffline) throw new Error("Seatbelt cannot give a command a network of its own.");
  const rules: Rule[] = [
    ...list,
    { path: realpathSync(temp), access: "write" },
    ...shared.map(({ file, writable }): Rule => ({ path: realpathSync(file), access: writable ? "write" : "read" })),
  ];
  const usesKeychain = rules.some(({ path, access }) => path.endsWith("/Library/Keychains") && access === "write");
  // Paths travel as parameters, so no character in one can change the profile.
  const clauses = rules.map(({ access }, index) => CLAUSES[access](`(subpath (param "P${index}"))`));
  const anchored = anchors.map((_, index) => anchor(`(literal (param "P${rules.length + index}"))`));
  const profile = [BASE, ...(usesKeychain ? [] : [NO_KEYCHAIN]), ...clauses, ...anchored].join("\n");
  const parameters = [...rules.map(({ path }) => path), ...anchors].map((path, index) => `-DP${index}=${path}`);
  return {
    ...command,
    program: SANDBOX_EXEC,
    args: ["-p", profile, ...parameters, "--", command.program, ...command.args],
  };
}

/** Compiles every kind of clause, so that a macOS that rejects one is found out before a task runs. */
export const SEATBELT_PROBE = [
  BASE,
  NO_KEYCHAIN,
  ...[...Object.values(CLAUSES), anchor].map((clause) => clause('(subpath "/var/empty")')),
];
