import { expect, test } from "vitest";
import { diagnose } from "../src/supervisor/rules.ts";

const MINUTE = 60_000;
const POLICY = {
  intervalMs: 10_000,
  stallMs: 10 * MINUTE,
  probe: true,
  interrupt: true,
  restart: false,
  maxAttempts: 1,
};
const WELL = {
  now: 60 * MINUTE,
  progressAt: 59 * MINUTE,
  channel: "inbox",
  awaitsPerson: false,
  lastLines: "",
  isTerminalUnreadable: false,
  isViewDamaged: false,
  free: { disk: 2 ** 30, memory: 2 ** 30 },
  remediations: [],
};
const done = (rule, minute) => ({ rule, at: new Date(minute * MINUTE).toISOString() });
const STALL = "process_alive_no_progress";

test.each([
  ["a working run needs nothing", {}, "working"],
  ["a fresh question is not yet a wait", { lastLines: "Go on? [y/N]", progressAt: 60 * MINUTE - 1 }, "working"],
  ["a wait for a person is never a stall", { progressAt: 0, awaitsPerson: true }, "waiting"],
  ["a probe gets time to work", { progressAt: 0, remediations: [done("probe", 55)] }, `stalled ${STALL}`],
  [
    "an interrupt follows spent probes",
    { progressAt: 0, remediations: [done("probe", 50)] },
    `stalled ${STALL} interrupt`,
  ],
  [
    "remedies are capped",
    { progressAt: 0, remediations: [done("probe", 20), done("interrupt", 30)] },
    `stalled ${STALL}`,
  ],
  ["a full disk is an incident", { free: { disk: 2 ** 28, memory: 2 ** 30 } }, "working resource_pressure"],
  ["so is scarce memory", { free: { disk: 2 ** 30, memory: 2 ** 27 } }, "working resource_pressure"],
  ["and a pane that cannot be read", { isTerminalUnreadable: true }, "working terminal_capture_unavailable"],
])("%s", (_, signs, expected) => {
  const { state, findings, remedies } = diagnose({ ...WELL, ...signs }, POLICY);
  expect([state, ...findings.map(({ kind }) => kind), ...remedies].join(" ")).toBe(expected);
});
