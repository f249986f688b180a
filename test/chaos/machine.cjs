// Loaded into aw before its own code. From the `at`-th call of some kind, the machine misbehaves as CHAOS says.
const fs = require("node:fs");

const { kind, at = 1, by, of = "", marker } = JSON.parse(process.env.CHAOS);
const { writeSync, writeFileSync, fstatSync } = fs;
let calls = 0;

function isDue() {
  if (++calls === at) writeFileSync(marker, "");
  return calls >= at;
}

const failure = (code, text) => Object.assign(new Error(`${code}: ${text}`), { code });
const noSpace = () => failure("ENOSPC", "no space left on device");
const isFile = (target) => typeof target !== "number" || fstatSync(target).isFile();

/** The write that fills the disk is cut short, and all later ones fail. */
function fillDisk() {
  fs.writeSync = (fd, data, ...rest) => {
    if (!isFile(fd) || !isDue()) return writeSync(fd, data, ...rest);
    if (calls === at) writeSync(fd, Buffer.from(data).subarray(0, data.length >> 1));
    throw noSpace();
  };
  for (const name of ["writeFileSync", "appendFileSync"]) {
    const original = fs[name];
    fs[name] = (file, data, options) => {
      if (file === marker || !isFile(file) || !isDue()) return original(file, data, options);
      const { writeSync: patched } = fs;
      fs.writeSync = writeSync;
      writeFileSync(file, Buffer.from(data).subarray(0, calls === at ? data.length >> 1 : 0), {
        ...(name === "appendFileSync" && { flag: "a" }),
        ...Object(options),
      });
      fs.writeSync = patched;
      throw noSpace();
    };
  }
}

/** One sync fails, and later ones succeed, as Linux has it. */
function failSync() {
  const fails = () => isDue() && calls === at;
  for (const name of ["fsync", "fdatasync"]) {
    const [later, now] = [fs[name], fs[`${name}Sync`]];
    fs[name] = (fd, done) => (fails() ? process.nextTick(done, failure("EIO", "i/o error")) : later(fd, done));
    fs[`${name}Sync`] = (fd) => {
      if (fails()) throw failure("EIO", "i/o error");
      now(fd);
    };
  }
}

/**
 * The process dies at a moment when a board's journals have lines that are not yet synced, and those are lost. Only the
 * syncs of lines that match `of` are counted.
 */
function cutPower() {
  const { openSync, fdatasyncSync } = fs;
  const [paths, syncedSizes] = [new Map(), new Map()];
  const counts = ([path, size]) => new RegExp(of, "s").test(fs.readFileSync(path).subarray(size));
  function perhapsCut() {
    if (![...syncedSizes].some(counts) || !isDue()) return;
    for (const [path, size] of syncedSizes) fs.truncateSync(path, size);
    process.kill(process.pid, "SIGKILL");
  }
  fs.openSync = (path, ...rest) => {
    const fd = openSync(path, ...rest);
    paths.set(fd, /\/boards\/.*\.jsonl$/.test(path) ? path : undefined);
    return fd;
  };
  fs.writeSync = (fd, ...rest) => {
    const path = paths.get(fd);
    if (path && !syncedSizes.has(path)) syncedSizes.set(path, fstatSync(fd).size);
    return writeSync(fd, ...rest);
  };
  fs.fdatasyncSync = (fd) => {
    perhapsCut();
    fdatasyncSync(fd);
    syncedSizes.delete(paths.get(fd));
  };
}

function jumpClock() {
  const Real = Date;
  const now = () => Real.now() + (isDue() ? by : 0);
  globalThis.Date = class extends Real {
    static now = now;
    static [Symbol.hasInstance] = (value) => value instanceof Real;
    constructor(...given) {
      super(...(given.length > 0 ? given : [now()]));
    }
  };
}

({ disk: fillDisk, sync: failSync, power: cutPower, clock: jumpClock })[kind]();
require("node:module").syncBuiltinESMExports();
