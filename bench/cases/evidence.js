// The index over 10,000 runs, and verifying a gigabyte.
import { randomBytes } from "node:crypto";
import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadSigningKey, seal, storeAt } from "../../packages/evidence/dist/index.js";
import { ECHO, finishedJobs } from "../fixtures/jobs.js";
import { absolute, awPath, compare, compareWithNode, folder, run, time } from "../harness.js";
import { repository } from "../repository.js";

export const section = "Evidence and the index";

const RUNS = 10_000;
const MIB = 2 ** 20;

/** The least that a rebuild must do: read and hash every file, and check every signature. */
const BARE_CHECK = `
  const { createHash, createPublicKey, verify } = require("node:crypto");
  const { readdirSync, readFileSync } = require("node:fs");
  const [, runs, keyFile] = process.argv;
  const key = createPublicKey(readFileSync(keyFile));
  for (const id of readdirSync(runs)) {
    const { payloadType, payload, signatures } = JSON.parse(readFileSync(runs + "/" + id + "/receipt.json", "utf8"));
    const body = Buffer.from(payload, "base64");
    const head = Buffer.from(["DSSEv1", payloadType.length, payloadType, body.length, ""].join(" "));
    if (!verify(null, Buffer.concat([head, body]), key, Buffer.from(signatures[0].sig, "base64"))) throw new Error(id);
    for (const { name, digest } of JSON.parse(body).subject) {
      if (createHash("sha256").update(readFileSync(runs + "/" + id + "/" + name)).digest("hex") !== digest.sha256) throw new Error(id);
    }
  }`;

/** The least that a listing must do: read each job's journal, result and outcome. */
const BARE_LIST = `
  const { readdirSync, readFileSync } = require("node:fs");
  const read = (...path) => readFileSync([process.argv[1], ...path].join("/"), "utf8");
  for (const id of readdirSync(process.argv[1] + "/jobs")) {
    for (const line of read("jobs", id, "journal.jsonl").trimEnd().split("\\n")) JSON.parse(line);
    for (const name of ["result.json", "outcome.json"]) JSON.parse(read("runs", id, name));
  }`;

/** The most memory that an `aw` command held, in MiB. */
function peakMemory(args, options) {
  const [probe, result] = [join(folder(), "peak.cjs"), join(folder(), "peak")];
  writeFileSync(
    probe,
    `process.on("exit", () => require("node:fs").writeFileSync(${JSON.stringify(result)}, String(process.resourceUsage().maxRSS)));`,
  );
  run([process.execPath, "--require", probe, awPath, ...args], options);
  return Number(readFileSync(result, "utf8")) / 1024;
}

async function* manyRuns() {
  const options = repository(1);
  const store = storeAt(options.env.AW_HOME);
  writeFileSync(join(store.dir, "config.toml"), ECHO);
  await finishedJobs(options, RUNS);
  run(["sync"]);

  const rebuild = ["index", "rebuild", "--json"];
  yield await compare({
    name: "`aw index rebuild`, 10,000 runs",
    against: "read, hash and check signatures",
    aw: () => time(() => run([process.execPath, awPath, ...rebuild], options)),
    baseline: () => time(() => run([process.execPath, "-e", BARE_CHECK, store.runs, store.signingKey], options)),
    atMost: 1.5,
    rounds: 3,
  });
  yield absolute({ name: "Its peak memory", value: peakMemory(rebuild, options), unit: "MiB", atMost: 300 });
  for (const args of [["list"], ["index", "query", "runs"], ["index", "sync"], ["stats"]]) {
    yield await compareWithNode({
      name: `\`aw ${args.join(" ")}\`, 10,000 runs`,
      args,
      atMost: 5,
      rounds: 15,
      ...options,
    });
  }
  yield await compare({
    name: "`aw list --json`, all 10,000",
    against: "parse the same files",
    aw: () => time(() => run([process.execPath, awPath, "list", "--json"], options)),
    baseline: () => time(() => run([process.execPath, "-e", BARE_LIST, store.dir], options)),
    rounds: 3,
  });
}

async function* gigabyte() {
  const options = repository(1);
  const store = storeAt(options.env.AW_HOME);
  const dir = join(store.runs, "large");
  mkdirSync(dir, { recursive: true });
  const block = randomBytes(16 * MIB);
  const logs = ["output.log", "stderr.log", "setup.log", "check-1.log"].map((name) => join(dir, name));
  for (const log of logs) for (let n = 0; n < 16; n++) appendFileSync(log, block);
  await seal(dir, { predicateType: "urn:aw:bench", predicate: {} }, await loadSigningKey(store.signingKey));

  yield await compare({
    name: "`aw verify`, 1 GiB of logs",
    against: "openssl dgst -sha256",
    aw: () => time(() => run([process.execPath, awPath, "verify", "large"], options)),
    baseline: () => time(() => run(["openssl", "dgst", "-sha256", ...logs], options)),
    atMost: 1.3,
  });
  yield absolute({
    name: "Its peak memory",
    value: peakMemory(["verify", "large"], options),
    unit: "MiB",
    atMost: 150,
  });
  rmSync(dir, { recursive: true });
}

export default async function* () {
  yield* manyRuns();
  yield* gigabyte();
}
