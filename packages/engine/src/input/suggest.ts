import { closest, distance } from "fastest-levenshtein";

const LISTED = 20;

/** A sentence that names the choice that `typed` was likely meant to be, or else the choices. */
export function suggest(typed: string, choices: readonly string[], noun: string): string {
  if (choices.length === 0) return `There are no ${noun}.`;
  const folded = choices.map((choice) => choice.toLowerCase());
  const nearest = closest(typed.toLowerCase(), folded);
  if (distance(typed.toLowerCase(), nearest) <= Math.max(1, Math.ceil(typed.length / 3))) {
    return `Did you mean "${choices[folded.indexOf(nearest)]}"?`;
  }
  return listed(choices, noun);
}

export const listed = (choices: readonly string[], noun: string): string =>
  `The ${noun} are ${choices.slice(0, LISTED).join(", ")}${choices.length > LISTED ? " and more" : ""}.`;
