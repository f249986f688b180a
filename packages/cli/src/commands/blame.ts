import { blameFile, type Origin } from "@aw/engine/export";
import { InputError } from "@aw/engine/status";
import type { Flags } from "../define.ts";
import { EXIT } from "../exit.ts";
import { dispositionText } from "../print/audit.ts";
import { oneLine, paint, print, printJson } from "../print/terminal.ts";
import { short } from "../print/words.ts";
import { projectHere } from "../process/here.ts";

export async function blame(
  file: string,
  { json, board, lines: range }: Flags & { board?: string; lines?: string },
): Promise<number> {
  const [, from, to = from] = range?.match(/^([1-9]\d*)(?:[,-]([1-9]\d*))?$/) ?? [];
  if (range !== undefined && !from)
    throw new InputError("INVALID_ARGUMENT", `-L takes a line or a range, such as 12 or 12,20, not "${range}".`);
  const found = await blameFile(await projectHere(), file, {
    board,
    lines: from && `${from},${to}`,
  });
  const { lines, origins } = found;
  if (json) printJson(found);
  else {
    const spans = lines.map(({ from, to }) => (from === to ? `${from}` : `${from}-${to}`));
    const width = spans.reduce((widest, span) => Math.max(widest, span.length), 0);
    const rows = lines.map(({ commit }, index) => {
      const origin = origins[commit ?? ""];
      const who = origin ? oneLine(origin.task ?? origin.run) : paint("dim", commit ? "no run" : "not committed");
      return `${spans[index]?.padEnd(width)}  ${short(commit ?? "").padEnd(7)}  ${who}`;
    });
    print([...rows, ...Object.entries(origins).flatMap(originLines)].join("\n"));
  }
  return EXIT.done;
}

function originLines([commit, { run, board, task, agent, landed, asked, prompt, receipt, faults, review }]: [
  string,
  Origin,
]): string[] {
  const [fault] = faults;
  const facts = {
    run: [run, board && `on ${board}`, agent && `by ${agent}`].filter(Boolean).join(" "),
    asked,
    prompt: !fault && prompt,
    receipt: fault ? `NOT VERIFIED: ${fault.file} ${fault.problem}` : `${receipt} (verified)`,
    review: review && dispositionText(review),
    caution:
      !landed && "No landing names this commit; only its message names the run. It may have been rebased or edited.",
  };
  const lines = Object.entries(facts).flatMap(([name, text]) => (text ? `  ${name.padEnd(7)}  ${oneLine(text)}` : []));
  return ["", paint("bold", `${short(commit)} ${oneLine(task ?? run)}`), ...lines];
}
