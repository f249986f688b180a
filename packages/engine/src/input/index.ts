export { InputError } from "./error.ts";
export { readTextFile } from "./text-file.ts";
