import { fields, type GitContext, git, gitEnvironment } from "../git/process.ts";

/** The user's git configuration, by lower-case key. */
export async function readSettings(context: GitContext): Promise<Map<string, string>> {
  const entries = fields(await git(context, ["config", "--list", "-z"])).map((entry): [string, string] => {
    const [key = "", ...value] = entry.split("\n");
    return [key, value.length > 0 ? value.join("\n") : "true"];
  });
  return new Map(entries);
}

/** Turns off the hooks that are defined in `settings`. Git has run those since 2.54, whatever `core.hooksPath` is. */
export function withoutHooks({ cwd, env }: GitContext, settings: ReadonlyMap<string, string>): GitContext {
  const names = [...settings.keys()].flatMap((key) => key.match(/^hook\.(.+)\.event$/s)?.[1] ?? []);
  if (names.length === 0) return { cwd, env };
  const switches = names.map((name) => `'hook.${name.replaceAll("'", "'\\''")}.enabled'='false'`);
  return { cwd, env: { ...env, GIT_CONFIG_PARAMETERS: [env.GIT_CONFIG_PARAMETERS, ...switches].join(" ").trim() } };
}

/** A context for commands that write an index or a ref, which is when hooks run. */
export const forWriting = async (context: GitContext): Promise<GitContext> =>
  withoutHooks(context, await readSettings(context));

/** Whether git reads a setting's value as true. */
export const isOn = (value: string | undefined): boolean => /^(true|yes|on|-?0*[1-9]\d*)$/i.test(value ?? "");

/** Who git takes the user to be, with the SSH key that they sign with. Null if it has no address for them. */
export function userOf(settings: ReadonlyMap<string, string>, env: NodeJS.ProcessEnv) {
  const email = (env.GIT_AUTHOR_EMAIL ?? settings.get("user.email"))?.trim();
  if (!email) return null;
  const signing_key = (settings.get("gpg.format") === "ssh" && settings.get("user.signingkey")) || null;
  return { name: (env.GIT_AUTHOR_NAME ?? settings.get("user.name"))?.trim() || email, email, signing_key };
}

/** {@link userOf} in a folder, which need not be in a repository. */
export async function userIn(cwd: string, env: NodeJS.ProcessEnv) {
  return userOf(await readSettings({ cwd, env: gitEnvironment(env) }), env);
}
