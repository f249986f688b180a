// The dashboard's server, and its page in the Chromium on PATH.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { awPath, run } from "./harness.js";

const { chromium } = createRequire(new URL("../packages/testkit/", import.meta.url))("playwright-core");
const PATIENCE_MS = 60_000;

export function launchBrowser() {
  const executablePath = run(["sh", "-c", "command -v chromium"]).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export async function startDashboard(options) {
  const server = spawn(process.execPath, [awPath, "ui", "--json"], {
    ...options,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(server, "exit");
  const failed = exited.then(([code]) => Promise.reject(new Error(`aw ui exited with ${code}`)));
  const [line] = await Promise.race([once(createInterface(server.stdout), "line"), failed]);
  return { url: JSON.parse(line).url, stop: () => server.kill() && exited };
}

/** Opens a new page, which has nothing cached, for as long as `use` takes. */
export async function visit(browser, url, use) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const giveUp = setTimeout(() => page.close({ reason: `Nothing came of ${url}` }), PATIENCE_MS);
  try {
    await page.goto(url, { waitUntil: "commit" });
    return await use(page);
  } finally {
    clearTimeout(giveUp);
    await page.close();
  }
}

/** In the page: when the first frame that has `selector` was drawn, in milliseconds since 1970. */
export const drawn = (selector) =>
  new Promise((resolve) => {
    const afterPaint = () => setTimeout(() => resolve(Date.now()));
    const look = () => (document.querySelector(selector) ? afterPaint() : requestAnimationFrame(look));
    requestAnimationFrame(look);
  });

/** Milliseconds from a page's navigation to its first frame that has `selector`. */
export const untilDrawn = async (page, selector) =>
  (await page.evaluate(drawn, selector)) - (await page.evaluate(() => performance.timeOrigin));
