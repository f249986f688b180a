import assert from "node:assert/strict";
import { test } from "node:test";
import { length } from "../src/length.mjs";

test("a mile is 1.609344 km", () => assert.equal(length(1, "mi", "km"), 1.609344));

test("an unknown unit is refused", () => assert.throws(() => length(1, "m", "kg"), RangeError));
