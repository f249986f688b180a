import { expect, test } from "vitest";
import { identityOf } from "../src/run/design.ts";

const identityWith = (change) => {
  const provider = { base_url: "http://127.0.0.1:9", default_model: "m", secret_backend: "none", ...change };
  return identityOf({ agents: { a: { kind: "claude", provider: "p" } }, providers: { p: provider } }, "a");
};

test.each(["default_model", "strong_model", "fast_model", "effort", "upstream_url", "protocol"])(
  "an agent whose provider has another %s is another agent",
  (key) => expect(identityWith({ [key]: "other" })).not.toEqual(identityWith({})),
);

test("a new key or a new limit leaves it the same agent", () => {
  expect(identityWith({ secret_backend: "env", secret_ref: "KEY", concurrency: 2 })).toEqual(identityWith({}));
});
