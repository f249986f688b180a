import { expect, test } from "vitest";
import { FILES, installedFiles } from "../bench/fixtures/sources.js";

test("a new checkout has the packages from which the benchmark makes its largest repository", () => {
  expect(installedFiles().length).toBeGreaterThanOrEqual(10 * FILES);
});
