import { InputError } from "../input/error.ts";

/** Stops a task that has no sandbox from doing this by mistake. A sandboxed one can reach neither the key nor the checkout. */
export function requirePerson(env: NodeJS.ProcessEnv, act: string): void {
  if (!env.AW_RUN_ID) return;
  throw new InputError("REFUSED", `${act} is a person's decision, and this is inside the run ${env.AW_RUN_ID}.`);
}
