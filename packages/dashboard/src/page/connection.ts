import { proofOf, tokenOf } from "../shared/proof.ts";
import { store } from "./store.ts";

const RECONNECT_MS = 500;
const ANSWER_WITHIN_MS = 5000;

/** `refused`: what answers at this address does not know the page's key. */
export const connection = store<"connecting" | "live" | "lost" | "refused">("connecting");

/** The board that changed last. Null means that any may have. */
export const changes = store<string | null>(null);

let token = new URLSearchParams(location.search).get("token") ?? "";

/** Nothing is sent while the server is away, since another program may have its port. */
export async function request(path: string, init?: RequestInit): Promise<Response> {
  if (connection.get() === "lost" || connection.get() === "refused") throw new Error("There is no connection.");
  return fetch(`/api${path}`, { ...init, headers: { authorization: `Bearer ${token}` } });
}

/** Never stored or put in the address, where a page from that other program could read it. */
const ownKey: Promise<string | undefined> = request("/key")
  .then(async (response) => (await response.json()).key)
  .catch(() => undefined);

/** The token of the server that is there now, if that proves to be ours. */
async function provenToken(): Promise<string | undefined> {
  const [key, challenge] = [await ownKey, crypto.randomUUID()];
  const response = await fetch(`/proof?challenge=${challenge}`, { signal: AbortSignal.timeout(ANSWER_WITHIN_MS) });
  const { salt, proof } = await response.json();
  if (!key || typeof salt !== "string") return undefined;
  const start = { key, host: location.host, salt };
  return proof === (await proofOf(start, challenge)) && !(await hasServiceWorker()) ? tokenOf(start) : undefined;
}

/** aw has none. One that another program left while it had the port would see every request, and so the token. */
async function hasServiceWorker(): Promise<boolean> {
  // A private window may have no such thing.
  const workers: ServiceWorkerContainer | undefined = navigator.serviceWorker;
  return Boolean((await workers?.getRegistrations().catch(() => []))?.length || workers?.controller);
}

let source: EventSource | undefined;
let turn = 0;

function listen(): void {
  source = new EventSource(`/api/events?token=${encodeURIComponent(token)}`);
  source.onmessage = ({ data }) => changes.set(JSON.parse(data).board);
  source.onopen = () => {
    connection.set("live");
    changes.set(null);
  };
  source.onerror = () => retry("lost");
}

function retry(why: "lost" | "refused"): void {
  source?.close();
  connection.set(why);
  const own = ++turn;
  setTimeout(() => own === turn && reconnect(), RECONNECT_MS);
}

/** A hidden tab lets go, since a browser opens only six connections to a server. */
async function reconnect(): Promise<void> {
  source?.close();
  const own = ++turn;
  if (document.hidden) return;
  const proven = await provenToken().catch(() => null);
  if (own !== turn) return;
  if (!proven) return retry(proven === null ? "lost" : "refused");
  token = proven;
  history.replaceState(null, "", `?token=${token}${location.hash}`);
  listen();
}

if (!document.hidden) listen();
document.addEventListener("visibilitychange", reconnect);
// The server does not see all that a person does in a terminal, such as `aw merge --apply`.
addEventListener("focus", () => changes.set(null));
// Going back may bring up an earlier server's token, which a reload would then send.
addEventListener("popstate", () => history.replaceState(null, "", `?token=${token}${location.hash}`));
