export { InputError } from "./error.ts";
export { validate } from "./problems.ts";
export { readText, readTextFile } from "./text-file.ts";
