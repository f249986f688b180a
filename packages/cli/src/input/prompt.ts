import { readText, readTextFile } from "@aw/engine/input";

const LIMIT_MIB = 8;

/** The prompt in `file`, where "-" is stdin. */
export const readPrompt = async (file: string): Promise<string> =>
  file === "-" ? readText(process.stdin, "The prompt", LIMIT_MIB) : readTextFile(file, file, LIMIT_MIB);
