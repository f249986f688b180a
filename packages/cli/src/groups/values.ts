// What the parser makes of an option's text.
import { InvalidArgumentError } from "commander";

/** A parser of the numbers that are written as `form` says and that `fits`. */
const numbers =
  (form: RegExp, cure: string, fits = (_number: number) => true) =>
  (value: string): number => {
    if (form.test(value) && fits(Number(value))) return Number(value);
    throw new InvalidArgumentError(cure);
  };

export const wholeNumber = numbers(/^[1-9]\d*$/, "Give a whole number above 0.");
export const seed = numbers(/^(0|[1-9]\d*)$/, "Give a whole number.");
export const level = numbers(/^[123]$/, "Give 1, 2 or 3.");
export const position = numbers(/^\d+$/, "Give the number of the last message that you have.");
export const port = numbers(/^\d+$/, "Give a number from 0 to 65535.", (number) => number <= 65_535);
export const share = numbers(/^(0|0?\.\d+)$/, "Give a share of 1, such as 0.05 for five points.");

/** An amount of dollars, which may be nothing. */
export function price(value: string): number {
  if (!/^\$?(\d+\.?\d*|\.\d+)$/.test(value)) throw new InvalidArgumentError("Give a number of dollars, such as 2.50.");
  return Number(value.replace("$", ""));
}

export function budget(value: string): number {
  if (price(value) === 0) throw new InvalidArgumentError("Give a number of dollars above 0.");
  return price(value);
}

export const repeated = (value: string, earlier: string[] = []) => [...earlier, value];
