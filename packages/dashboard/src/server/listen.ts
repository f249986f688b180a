import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { InputError } from "@aw/engine";
import { LOOPBACK } from "./guard.ts";

/** Listens on loopback, and returns the port: the one `asked` for, or else any that is free. */
export async function listen(server: Server, asked = 0): Promise<number> {
  try {
    await once(server.listen(asked, LOOPBACK), "listening");
    return (server.address() as AddressInfo).port;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== "EADDRINUSE" && code !== "EACCES") throw error;
    const cause = code === "EACCES" ? "is reserved" : "is in use";
    throw new InputError("REFUSED", `The port ${asked} ${cause}. Give another, or leave --port out.`);
  }
}
