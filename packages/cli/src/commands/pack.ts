import { resolve } from "node:path";
import { archivePack, scaffoldPack, validatePack, writeChecksums } from "@aw/engine/packs";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { configFrom, planFrom } from "../input/plan.ts";
import { oneLine, print, printJson } from "../print/terminal.ts";
import { count, quoted } from "../print/words.ts";

function answer({ json }: Flags, value: object, text: string): number {
  if (json) printJson({ ok: true, ...value });
  else print(oneLine(text));
  return EXIT.done;
}

export function scaffold(dir: string, flags: Flags & { phases?: number }): number {
  const files = scaffoldPack(dir, flags.phases);
  return answer(
    flags,
    { dir: resolve(dir), files },
    `Wrote ${count(files.length, "file")}. Fill in the tickets, then: aw run ${quoted(dir)}`,
  );
}

export async function validate(dir: string, flags: Flags & { verifyChecksums?: boolean }): Promise<number> {
  const { phases } = validatePack(dir, { needsChecksums: flags.verifyChecksums });
  const { name, tasks } = await planFrom(dir, {}, configFrom());
  const text = `${dir} is valid: ${count(tasks.length, "ticket")} in ${count(phases.length, "phase")}, for the branch aw/${name}.`;
  return answer(flags, { board: name, phases: phases.length, tickets: tasks.length }, text);
}

export function checksum(dir: string, flags: Flags): number {
  const written = writeChecksums(dir);
  return answer(
    flags,
    { ...written, file: resolve(written.file) },
    `Wrote the checksums of ${count(written.files, "file")} to ${written.file}.`,
  );
}

export async function archive(dir: string, flags: Flags & { output?: string }): Promise<number> {
  const written = await archivePack(dir, flags.output);
  return answer(
    flags,
    { ...written, file: resolve(written.file) },
    `Wrote ${count(written.files, "file")} to ${written.file}, with the SHA-256 ${written.sha256}.`,
  );
}
