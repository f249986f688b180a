import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { isLocked, tryLock } from "@aw/journal";
import { isAlive, scratch } from "@aw/testkit";
import { expect, onTestFinished, test } from "vitest";
import { start } from "./programs.ts";

test("a lock has one holder until it is released, and its file stays", () => {
  const path = join(scratch(), "new/engine.lock");
  {
    using lock = tryLock(path);
    expect(lock).toBeDefined();
    expect(tryLock(path)).toBeUndefined();
    expect(isLocked(path)).toBe(true);
  }
  expect(isLocked(path)).toBe(false);
  expect(existsSync(path)).toBe(true);
});

test("releasing twice does not free a later holder's lock", () => {
  const path = join(scratch(), "lock");
  const first = tryLock(path);
  first.release();
  using _second = tryLock(path);
  first.release();
  expect(isLocked(path)).toBe(true);
});

test("asking about a missing lock creates nothing", () => {
  const path = join(scratch(), "lock");
  expect(isLocked(path)).toBe(false);
  expect(existsSync(path)).toBe(false);
});

test("kill -9 frees a lock at once, although the holder's child lives", async () => {
  const path = join(scratch(), "lock");
  const holder = start(`
    import { spawn } from "node:child_process";
    tryLock("${path}");
    console.log(spawn("sleep", ["600"], { stdio: "ignore" }).pid);`);
  const orphan = Number(await once(holder.stdout, "data"));
  onTestFinished(() => void process.kill(orphan));
  expect(isLocked(path)).toBe(true);

  holder.kill("SIGKILL");
  await expect(holder).rejects.toMatchObject({ signal: "SIGKILL" });
  expect(isAlive(orphan)).toBe(true);
  expect(isLocked(path)).toBe(false);
});

test("a probe is never mistaken for a holder", async () => {
  const path = join(scratch(), "lock");
  tryLock(path).release();
  const prober = start(`console.log("probing"); for (;;) isLocked("${path}");`);
  await once(prober.stdout, "data");
  let refusals = 0;
  for (let round = 0; round < 5000; round++) {
    using lock = tryLock(path);
    if (!lock) refusals++;
  }
  prober.kill();
  await expect(prober).rejects.toMatchObject({ signal: "SIGTERM" });
  expect(refusals).toBe(0);
});
