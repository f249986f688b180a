import { createHash, createPublicKey } from "node:crypto";
import { cpSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { verifyRuns } from "@aw/engine/verify";
import { loadSigningKey, seal } from "@aw/evidence";
import { campaign, makeProject, scratch, seeded } from "@aw/testkit";
import { crypto, dsse } from "@sigstore/core";
import { expect, test } from "vitest";

const COMPLETION = {
  schema: "aw/completion/v1",
  result: "completed",
  changed_files: ["a"],
  criteria: [{ id: "a", result: "pass", evidence: ["seen"] }],
  commands: [],
  unresolved: [],
};

async function sealedRun() {
  const project = makeProject();
  project.agent("coder", `seq 3 | tee a; seq 2 >&2; echo '${JSON.stringify(COMPLETION)}' > .aw-completion.json`);
  const result = await project.run({
    setup: "seq 4",
    checks: ["seq 5"],
    tasks: [{ id: "a", prompt: "One.\nTwo.", agent: "coder" }],
  });
  const [run] = result.task("a").runs;
  const envelope = JSON.parse(readFileSync(join(run.dir, "receipt.json"), "utf8"));
  return { project, run, envelope, statement: JSON.parse(Buffer.from(envelope.payload, "base64")) };
}

const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

function rewrite(path, edit) {
  const bytes = edit(readFileSync(path));
  rmSync(path);
  writeFileSync(path, bytes);
}

function flip(path, random) {
  rewrite(path, (bytes) => bytes.with(...((at) => [at, bytes[at] ^ (1 << random.int(8))])(random.int(bytes.length))));
}

/** Each changes the file at `path`, and may return the name of the file that must then be blamed. */
const TAMPERINGS = {
  flip,
  truncate: (path, random) => rewrite(path, (bytes) => bytes.subarray(0, random.int(bytes.length))),
  delete: (path) => rmSync(path),
  append: (path) => rewrite(path, (bytes) => Buffer.concat([bytes, Buffer.from("\n")])),
  add(path) {
    cpSync(path, `${path}.2`);
    return `${path}.2`;
  },
  reorder: (path) =>
    rewrite(path, (bytes) => {
      const cut = bytes.indexOf("\n") + 1 < bytes.length ? bytes.indexOf("\n") + 1 : 1;
      return Buffer.concat([bytes.subarray(cut), bytes.subarray(0, cut)]);
    }),
  symlink(path) {
    const moved = join(scratch(), "moved");
    renameSync(path, moved);
    symlinkSync(moved, path);
  },
};

test(
  "whatever is done to any artifact, verification fails and names the file",
  async () => {
    const { project, run, envelope, statement } = await sealedRun();
    const [pristine, random, receipt] = [scratch(), seeded(6), join(run.dir, "receipt.json")];
    const forger = await loadSigningKey(join(scratch(), "forger.pem"));
    cpSync(run.dir, pristine, { recursive: true });
    const names = readdirSync(pristine);
    expect(names).toEqual(
      expect.arrayContaining([
        "contract.json",
        "prompt.md",
        "output.log",
        "stderr.log",
        "setup.log",
        "check-1.log",
        "patch.diff",
        "events.jsonl",
        "completion.json",
        "outcome.json",
        "receipt.json",
      ]),
    );

    const coverUps = {
      "recompute the digests"(path) {
        flip(path, random);
        const subject = statement.subject.map(({ name }) => ({
          name,
          digest: { sha256: sha256(readFileSync(join(run.dir, name))) },
        }));
        const payload = Buffer.from(JSON.stringify({ ...statement, subject })).toString("base64");
        if (path !== receipt) rewrite(receipt, () => `${JSON.stringify({ ...envelope, payload })}\n`);
        return receipt;
      },
      async "sign with another key"(path) {
        flip(path, random);
        await seal(run.dir, statement, forger);
        return receipt;
      },
      async "sign with another key under the true key's id"(path) {
        flip(path, random);
        await seal(run.dir, statement, { ...forger, id: envelope.signatures[0].keyid });
        return receipt;
      },
    };
    const blamed = async () =>
      (await verifyRuns({ stateDir: project.home, env: project.env }, [run.dir])).faults.map(({ file }) => file);

    for (let round = 0; round < campaign(1, 10); round++) {
      for (const [how, tamper] of Object.entries({ ...TAMPERINGS, ...coverUps })) {
        const shownByCli = random.pick(names);
        for (const name of names) {
          const file = (await tamper(join(run.dir, name), random)) ?? join(run.dir, name);
          expect(await blamed(), `${how} ${name}`).toEqual([file]);
          if (name === shownByCli || campaign(false, true)) {
            expect(await project.aw("verify", run.id)).toMatchObject({
              exitCode: 1,
              stdout: expect.stringContaining(`${file} `),
            });
          }
          rmSync(run.dir, { recursive: true });
          cpSync(pristine, run.dir, { recursive: true });
          expect(await blamed()).toEqual([]);
        }
      }
    }
    expect((await project.aw("verify", run.id)).exitCode).toBe(0);
  },
  campaign(120_000, 1_800_000),
);

test("a receipt verifies with Sigstore's DSSE, and its statement is one of in-toto v1", async () => {
  const { project, run, envelope, statement } = await sealedRun();
  const key = createPublicKey((await project.aw("key")).stdout);
  const boards = join(project.home, "boards");
  const ofBoard = JSON.parse(readFileSync(join(boards, readdirSync(boards)[0], "plan/receipt.json"), "utf8"));

  for (const { payloadType, payload, signatures } of [envelope, ofBoard]) {
    const [bytes, signature] = [payload, signatures[0].sig].map((text) => Buffer.from(text, "base64"));
    const holds = (type) => crypto.verify(dsse.preAuthEncoding(type, bytes), key, signature);
    expect([holds(payloadType), holds("text/plain")]).toEqual([true, false]);

    expect(payloadType).toBe("application/vnd.in-toto+json");
    const { _type, subject, predicateType, predicate, ...rest } = JSON.parse(bytes);
    expect([_type, rest, predicate.constructor]).toEqual(["https://in-toto.io/Statement/v1", {}, Object]);
    expect(new URL(predicateType).href).toBe(predicateType);
    expect(new Set(subject.map(({ name }) => name)).size).toBe(Math.max(1, subject.length));
    for (const { name: _, annotations: __, ...descriptor } of subject) {
      expect(descriptor).toEqual({ digest: { sha256: expect.stringMatching(/^[0-9a-f]{64}$/) } });
    }
  }
  const files = readdirSync(run.dir).filter((name) => name !== "receipt.json");
  expect(statement.subject).toEqual(
    files.map((name) => ({ name, digest: { sha256: sha256(readFileSync(join(run.dir, name))) } })),
  );
});
