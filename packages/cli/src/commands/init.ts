import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { InputError, starterPlan } from "@aw/engine";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { DEFAULT_PLAN, defaultPlanIn, isYamlName } from "../input/plan-file.ts";
import { print, printJson } from "../print/terminal.ts";
import { quoted } from "../print/words.ts";
import { projectHere } from "../process/here.ts";
import { skill } from "./skill.ts";

export async function init(name: string | undefined, flags: Flags & { skill?: boolean }): Promise<number> {
  const { json } = flags;
  if (flags.skill && name !== undefined)
    throw new InputError("INVALID_ARGUMENT", "--skill writes no plan, so it takes no file.");
  if (flags.skill) return await skill(flags);
  const file = name ?? defaultPlanIn(".") ?? DEFAULT_PLAN;
  const { location } = await projectHere();
  if (existsSync(file))
    throw new InputError("REFUSED", `${file} exists already. Name another file: aw init other.yaml`);
  if (!isYamlName(file))
    throw new InputError(
      "INVALID_ARGUMENT",
      `The starter is YAML, so name it as such: aw init ${quoted(`${file.replace(/\.\w+$/, "")}.yaml`)}`,
    );
  mkdirSync(dirname(file), { recursive: true });
  const { text, check } = starterPlan(location.root);
  writeFileSync(file, text, { flag: "wx" });
  if (json) printJson({ file: resolve(file), check });
  else {
    const found = check ? `Its check is "${check}".` : 'No test command was found, so add yours under "checks".';
    print(`Wrote ${file}. ${found}`, `Edit its tasks, then: aw run ${quoted(file)}`);
  }
  return EXIT.done;
}
