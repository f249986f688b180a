import { relative } from "node:path";
import { installSkill } from "../catalogue/skill.ts";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { print, printJson } from "../print/terminal.ts";
import { projectHere } from "../process/here.ts";

const OUTCOMES = {
  written: "written",
  current: "there already",
  kept: "left as it is, since it differs. Delete it to get this version",
};

/** `aw init --skill`. */
export async function skill({ json }: Flags): Promise<number> {
  const { location } = await projectHere();
  const skills = installSkill(location.root);
  if (json) printJson({ skills });
  else
    print(...skills.map(({ agent, file, outcome }) => `${relative(".", file)}, for ${agent}: ${OUTCOMES[outcome]}.`));
  return EXIT.done;
}
