// What the terminal and the page share. Nothing here may need Node.
export { everyTask, spendsOf } from "../status/tree.ts";
export { sumSpend } from "../store/spend.ts";
export { clock, count, dollars, duration, listed, numeral, short } from "./figures.ts";
export { verdictWords } from "./verdicts.ts";
