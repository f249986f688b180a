// One record a line. Every line of an append but its last ends in a space, so a reader can tell a whole append from
// the start of one while the file stays plain JSONL.
const NEWLINE = 0x0a;
const CONTINUED = 0x20;

export function toLine(record: unknown): string {
  const line: string | undefined = JSON.stringify(record);
  if (line === undefined) throw new TypeError(`A journal record must be a JSON value, not ${typeof record}.`);
  return line;
}

export const frame = (lines: readonly string[]) => (lines.length === 0 ? "" : `${lines.join(" \n")}\n`);

/** How many of the leading bytes are whole appends. */
export function wholeLength(bytes: Buffer): number {
  let end = bytes.lastIndexOf(NEWLINE);
  while (end > 0 && bytes[end - 1] === CONTINUED) end = bytes.lastIndexOf(NEWLINE, end - 1);
  return end + 1;
}

export const linesOf = (whole: Buffer) => whole.toString("utf8", 0, whole.length - 1).split("\n");
