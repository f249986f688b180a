import { expect, test } from "vitest";
import { dollars } from "../src/display/figures.ts";

test("ten cents read the same however they were summed", () => {
  expect([0.6 - 0.5, 0.1, 0.0999, 0].map(dollars)).toEqual(["$0.10", "$0.10", "$0.0999", "$0.00"]);
});
