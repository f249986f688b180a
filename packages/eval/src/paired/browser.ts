import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "@aw/engine";
import { childEnvironment, findProgram } from "@aw/engine/trials";
import { digest, saveFile } from "@aw/evidence";
import type { Browser, Page } from "playwright-core";
import type { App } from "./app.ts";
import type { Capture } from "./records.ts";
import { LOOPBACK } from "./tunnel.ts";

export const VIEWPORTS = {
  desktop: { width: 1440, height: 900 },
  tablet: { width: 768, height: 1024 },
  phone: { width: 360, height: 780 },
};

const BROWSERS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const FLAGS = ["--disable-gpu", "--disable-quic", "--force-webrtc-ip-handling-policy=disable_non_proxied_udp"];
const TALLEST_SHOT = 4000;
const SETTLE_MS = 5000;
const CAPTURE_MS = 120_000;

/** Not by a literal name, so that no bundler takes it in. */
const optional = <T>(name: string): Promise<T> =>
  import(name).catch((error) => {
    if (error.code !== "ERR_MODULE_NOT_FOUND") throw error;
    const cure = "Install it beside aw: npm install -g playwright-core axe-core";
    throw new InputError("NOT_FOUND", `Capturing an app needs the package ${name}, which is not installed. ${cure}`);
  });

/** The Chromium on PATH. Its pages are agent-written, so each reaches its own app and nothing else. */
export async function openCamera(env: NodeJS.ProcessEnv) {
  const { chromium } = await optional<typeof import("playwright-core")>("playwright-core");
  const axe = (await optional<{ default: { source: string } }>("axe-core")).default.source;
  const executablePath = BROWSERS.map((name) => findProgram(name, env)).find(Boolean);
  if (!executablePath)
    throw new InputError("NOT_FOUND", `None of ${BROWSERS.join(", ")} is on PATH. Install Chromium.`);
  const browser = await chromium
    .launch({
      executablePath,
      args: FLAGS,
      env: childEnvironment(env),
      handleSIGINT: false,
      handleSIGTERM: false,
      // It refuses to start with its sandbox as root.
      chromiumSandbox: process.getuid?.() !== 0,
    })
    .catch((error) => Promise.reject(new InputError("REFUSED", `${executablePath} did not start. ${error.message}`)));
  const deadEnd = createServer((socket) => socket.destroy()).listen(0, LOOPBACK);
  await once(deadEnd, "listening");
  const proxy = `http://${LOOPBACK}:${(deadEnd.address() as AddressInfo).port}`;
  return {
    version: browser.version(),
    /** Writes a screenshot for each viewport to `folder`. It throws for a fault of the browser's, not of the app's. */
    capture: (app: App, folder: string) => capture({ browser, axe, proxy }, app, folder),
    async [Symbol.asyncDispose](): Promise<void> {
      deadEnd.close();
      await browser.close();
    },
  };
}

export type Camera = Awaited<ReturnType<typeof openCamera>>;

const unseen = (fault: string): Capture => ({ fault, shots: {}, violations: [], overflows: [] });

async function capture(
  { browser, axe, proxy }: { browser: Browser; axe: string; proxy: string },
  app: App,
  folder: string,
) {
  if (app.fault) return unseen(app.fault);
  const context = await browser.newContext({
    proxy: { server: proxy, bypass: `<-loopback>,${new URL(app.url).host}` },
    reducedMotion: "reduce",
    serviceWorkers: "block",
    acceptDownloads: false,
  });
  const page = await context.newPage();
  page.setDefaultTimeout(CAPTURE_MS);
  const hung = sleep(CAPTURE_MS, unseen("Its page hung."), { ref: false });
  try {
    return await Promise.race([look(page, app.url, axe, folder), hung]);
  } catch (error) {
    if (!browser.isConnected() || "syscall" in Object(error)) throw error;
    return unseen((error as Error).message.split("\n", 1).join());
  } finally {
    await context.close();
  }
}

const AUDIT = `axe.run({ resultTypes: ["violations"] }).then(({ violations }) =>
  violations.filter(({ impact }) => impact === "serious" || impact === "critical").map(({ id }) => id))`;

async function look(page: Page, url: string, axe: string, folder: string): Promise<Capture> {
  const seen: Capture = { fault: null, shots: {}, violations: [], overflows: [] };
  const status = (await page.goto(url))?.status() ?? 0;
  if (status >= 400) return unseen(`Its page has the status ${status}.`);
  // A page that polls or streams never comes to rest, and is captured as it is.
  await Promise.allSettled([page.waitForLoadState("networkidle", { timeout: SETTLE_MS }), page.evaluate(axe)]);
  mkdirSync(folder, { recursive: true });
  for (const [name, viewport] of Object.entries(VIEWPORTS)) {
    await page.setViewportSize(viewport);
    const clip = { x: 0, y: 0, width: viewport.width, height: TALLEST_SHOT };
    const shot = await page.screenshot({ fullPage: true, clip, animations: "disabled" });
    saveFile(join(folder, `${name}.png`), shot);
    seen.shots[name] = digest(shot);
    if (await page.evaluate("document.documentElement.scrollWidth > innerWidth")) seen.overflows.push(name);
    seen.violations = [...new Set([...seen.violations, ...(await page.evaluate<string[]>(AUDIT)).map(String)])];
  }
  return seen;
}
