export { importEvva } from "./import.ts";
