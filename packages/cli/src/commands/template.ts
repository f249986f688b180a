import { planFromTemplate, TEMPLATES } from "@aw/engine";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { print, printJson } from "../print/terminal.ts";
import { projectIfAny } from "../process/here.ts";

export async function template(name: string | undefined, parts: string[], { json }: Flags): Promise<number> {
  if (name === undefined) {
    if (json) printJson({ templates: TEMPLATES });
    else print(...TEMPLATES.map(({ name, summary, parts }) => `${name} [${parts.usual.join(" ")}]\n  ${summary}`));
    return EXIT.done;
  }
  const { text, document } = planFromTemplate(name, parts, (await projectIfAny())?.location.root ?? ".");
  if (json) printJson(document);
  else process.stdout.write(text);
  return EXIT.done;
}
