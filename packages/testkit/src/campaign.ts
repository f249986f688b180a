import { test } from "vitest";

/** How many rounds to run: a slice under `npm test`, all of them under `npm run test:long`. */
export const campaign = (slice, whole) => (process.env.AW_TEST_LONG ? whole : slice);

/** A test that only `npm run test:long` has. It is not skipped but absent, since CI allows no skip. */
export const longTest = campaign(() => undefined, test);
