// What the terminal and the page share. Nothing here may need Node.
export { everyTask } from "../status/tree.ts";
export { clock, count, dollars, duration, listed, numeral, short } from "./figures.ts";
export { verdictWords } from "./verdicts.ts";
