import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect, onTestFinished } from "vitest";

/** Starts `aw ui` in a project. `api` asks it as the page would. */
export async function startUi(project, ...flags) {
  const child = project.start(["ui", "--json", ...flags]);
  const ended = child.then(({ all }) => [JSON.stringify({ ended: all })]);
  const { url, ...rest } = JSON.parse((await Promise.race([once(createInterface(child.stdout), "line"), ended]))[0]);
  if (!url) throw new Error(`aw ui did not start: ${JSON.stringify(rest)}`);
  const { origin, searchParams } = new URL(url);
  const token = searchParams.get("token");
  async function api(path, body) {
    const sent = body && { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(`${origin}/api${path}`, { headers: { authorization: `Bearer ${token}` }, ...sent });
    return { ...(await response.json()), http: response.status };
  }
  return { url, origin, token, child, api };
}

/** The Chromium on PATH, closed when the test ends. */
export async function launchBrowser() {
  const { chromium } = await import("playwright-core");
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  onTestFinished(() => browser.close());
  return browser;
}

/** Opens `url`. The test fails if the page throws, opens an alert, or asks for anything from elsewhere. */
export async function openPage(browser, url, { onResponse, ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, reducedMotion: "reduce", ...options });
  const faults = [];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on("request", (request) => {
    const { origin, protocol } = new URL(request.url());
    if (protocol !== "data:" && origin !== new URL(url).origin) faults.push(`a request for ${request.url()}`);
  });
  if (onResponse) page.on("response", onResponse);
  onTestFinished(() => expect(faults).toEqual([]));
  await page.goto(url);
  return page;
}

/** What axe finds serious or critical on the page as it stands. */
export async function seriousViolations(page) {
  await page.evaluate((await import("axe-core")).default.source);
  const { violations } = await page.evaluate(() => axe.run({ resultTypes: ["violations"] }));
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) =>
      nodes.slice(0, 3).map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
    );
}
