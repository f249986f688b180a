import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { canonicalJson } from "../canonical.ts";
import type { Disposition } from "./disposition.ts";

// It keeps a signature that was made for something else, such as a commit, from passing for a review.
const NAMESPACE = "aw-review";

type Unsigned = Omit<Disposition, "ssh">;

/** Runs ssh-keygen on a disposition. `args` gets the path of a file that holds `text`. */
function sshKeygen(disposition: Unsigned, env: NodeJS.ProcessEnv, text: string, args: (file: string) => string[]) {
  const dir = mkdtempSync(join(tmpdir(), "aw-ssh-"));
  try {
    writeFileSync(join(dir, "input"), text, { mode: 0o600 });
    const options = { env, input: canonicalJson({ ...disposition, ssh: null }), encoding: "utf8" } as const;
    const { status, stdout, stderr, error } = spawnSync("ssh-keygen", args(join(dir, "input")), options);
    if (status === 0) return stdout;
    return { problem: status === null ? `ssh-keygen could not be run (${error?.message})` : stderr.trim() };
  } finally {
    rmSync(dir, { recursive: true });
  }
}

/** The fingerprint of the SSH key that made `signature` over the disposition, if it holds. */
export function sshSignerOf(disposition: Unsigned, signature: string, env: NodeJS.ProcessEnv) {
  const said = sshKeygen(disposition, env, signature, (file) => [
    "-Y",
    "check-novalidate",
    "-n",
    NAMESPACE,
    "-s",
    file,
  ]);
  return typeof said === "string" ? (said.match(/SHA256:\S+/)?.[0] ?? { problem: said.trim() }) : said;
}

/** Signs a disposition with `key`, given as git takes it: a file, or a public key whose other half an agent holds. */
export function signWithSsh(disposition: Unsigned, key: string, env: NodeJS.ProcessEnv) {
  const literal = key.match(/^(?:key::|(?=ssh-\S+ ))(.*)/)?.[1];
  const path = key.replace(/^~(?=\/)/, () => env.HOME ?? "~");
  const sign = (file: string) => ["-Y", "sign", "-n", NAMESPACE, "-f", literal ? file : path];
  const signature = sshKeygen(disposition, env, literal ?? "", sign);
  if (typeof signature !== "string") return signature;
  const signer = sshSignerOf(disposition, signature, env);
  return typeof signer === "string" ? { key: signer, signature } : signer;
}
