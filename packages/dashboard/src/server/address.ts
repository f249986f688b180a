import { randomBytes } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Project } from "@aw/engine";
import * as z from "zod";

const SCHEMA = "aw/ui-address/v1";

const MOST_PORTS = 8;

const addressSchema = z.object({ key: z.string().regex(/^[\w-]{32}$/), ports: z.array(z.int().min(1).max(65_535)) });

/** It outlives the server, so that an open page finds the next one. `shared/proof.ts` says how. */
export type Address = z.infer<typeof addressSchema>;

/** In the state folder, which a sandboxed task cannot read. */
export function uiFileOf({ stateDir, boardsFolder }: Project, name: string): string {
  return join(stateDir, "ui", `${boardsFolder}-${name}`);
}

const fileOf = (project: Project) => uiFileOf(project, "address.json");

/** The repository's key, and the ports of its last servers, the latest first. */
export function addressOf(project: Project, newKey = false): Address {
  const fresh = { key: randomBytes(24).toString("base64url"), ports: [] };
  try {
    return newKey ? fresh : addressSchema.parse(JSON.parse(readFileSync(fileOf(project), "utf8")));
  } catch {
    // A file that is missing or damaged costs only a new address.
    return fresh;
  }
}

export function rememberAddress(project: Project, { key, ports }: Address): void {
  const address = { key, ports: [...new Set(ports)].slice(0, MOST_PORTS) };
  mkdirSync(dirname(fileOf(project)), { recursive: true, mode: 0o700 });
  writeFileSync(fileOf(project), JSON.stringify({ schema: SCHEMA, ...address }), { mode: 0o600 });
}
