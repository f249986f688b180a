import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  claudeEnvironment,
  hasProgram,
  launchBrowser,
  makeProject,
  openPage,
  runFile,
  seriousViolations,
  startMockModel,
  startUi,
  until,
  waitFor,
} from "@aw/testkit";
import { expect, onTestFinished, test } from "vitest";

const inChromium = test.skipIf(!hasProgram("chromium"));

const link = (page, name) => page.getByRole("link", { name }).first();
const shows = (page, text) => page.getByText(text).first().waitFor();

/** Presses an action's key, once the page would take it. */
async function press(page, key) {
  await page.locator(`button[aria-keyshortcuts="${key}"][aria-disabled="false"]`).waitFor();
  await page.keyboard.press(key);
}

inChromium(
  "the page follows a plan from start to finish, through a rejection, a gate and a server restart",
  async () => {
    const project = makeProject();
    project.agent(
      "writer",
      `cat > /dev/null; ${waitFor("go-$AW_ATTEMPT")}; echo "const attempt = $AW_ATTEMPT;" > a.js`,
    );
    const plan = project.plan({
      checks: ["echo all is well"],
      tasks: [
        { id: "write", group: "Build", prompt: "Write a.js.", agent: "writer", verify: "leader" },
        { id: "slow", group: "Build", for_each: ["x", "y"], run: waitFor("end") },
        { id: "sign-off", gate: "Is it right?", depends_on: ["write"] },
      ],
    });
    const ui = await startUi(project);
    const page = await openPage(await launchBrowser(), ui.url);
    const accessible = async () => expect(await seriousViolations(page)).toEqual([]);
    await shows(page, "No plan has run in this repository");
    await page.evaluate(() => Object.assign(window, { isFirstLoad: true }));

    const engine = project.start(["run", plan, "-j", "4"]);
    await link(page, /^plan/).click();
    await page.locator(".node").getByRole("link", { name: "write Running" }).waitFor();
    await page.locator(".node").getByRole("link", { name: "sign-off Blocked" }).waitFor();
    project.release("go-1");
    await page.locator(".node").getByRole("link", { name: "write Needs review" }).waitFor();
    expect(await page.locator(".frame").allTextContents()).toEqual(["Build"]);
    expect(await page.locator(".node.critical b").allTextContents()).toEqual(["write", "sign-off"]);
    await accessible();

    await page.keyboard.press("Shift+I");
    await shows(page, "const attempt = 1;");
    expect(await page.locator(".t-keyword").textContent()).toBe("const");
    await page.keyboard.press("v");
    await page.keyboard.press("Enter");
    await page.getByRole("textbox", { name: "Comment" }).fill("Count from two.");
    await page.keyboard.press("Control+Enter");
    await accessible();
    await press(page, "r");
    await page.getByRole("textbox", { name: "Note" }).fill("Not quite.");
    await accessible();
    await page.keyboard.press("Control+Enter");
    await shows(page, "Nothing waits for you");

    project.release("go-2");
    await shows(page, "const attempt = 2;");
    const prompt = runFile((await project.status()).task("write").runs[1], "prompt.md");
    expect(prompt).toContain("Not quite.\n\nOn a.js:1:\n> const attempt = 1;\n\nCount from two.");
    await page.emulateMedia({ colorScheme: "dark" });
    const tabs = { Attempts: "const attempt = 1;", Checks: "all is well\n", Prompt: "Not quite.", Receipt: "Verified" };
    for (const [tab, text] of Object.entries(tabs)) {
      await link(page, tab).click();
      await shows(page, text);
      await accessible();
    }
    await press(page, "a");
    await shows(page, "Is it right?");
    await page.getByRole("heading", { name: "sign-off" }).waitFor();
    await press(page, "a");
    await shows(page, "Nothing waits for you");

    await link(page, "Boards").click();
    await link(page, /^plan/).click();
    await link(page, "Tasks").click();
    await link(page, /slow\/x Running/).waitFor();
    ui.child.kill("SIGKILL");
    await page.getByRole("alert").getByText("Disconnected").waitFor();
    project.release("end");
    expect((await engine).exitCode).toBe(0);
    await startUi(project);
    await link(page, /slow\/x Completed/).waitFor();
    await shows(page, "aw merge plan");
    expect(await page.getByRole("alert").count()).toBe(0);
    await accessible();

    await link(page, "Timeline").click();
    await page.locator("a.lane").first().waitFor();
    const spans = page.locator("a.lane", { hasText: "write" }).locator("i:not(.queued)");
    const kinds = await spans.evaluateAll((all) => all.map(({ classList }) => classList[0]));
    expect(kinds).toEqual(["working", "checking", "waiting", "working", "checking", "waiting"]);
    await accessible();
    await link(page, "History").click();
    await link(page, "slow/x").waitFor();
    await page.getByRole("searchbox").fill("WRITE");
    await shows(page, "2 runs");
    await accessible();
    expect(await page.evaluate(() => window.isFirstLoad)).toBe(true);
    expect(project.landed("a.js")).toBe("const attempt = 2;");
  },
);

inChromium(
  "script tags and escape sequences are text in the page, and in a report that needs no JavaScript",
  async () => {
    const text = "<script>alert(1)</script><img src=x onerror=alert(2)>\u001b[2J\u202e";
    const seen = "<script>alert(1)</script><img src=x onerror=alert(2)>␛[2J\\u202e";
    const id = "<img src=x onerror=alert(3)> & 100%?#";
    const project = makeProject();
    const run = 'echo "$TEXT"; echo "$TEXT" > "<b>.html"';
    const tasks = [
      { id, group: "<script>alert(4)</script>", run },
      { id: "gate", gate: text, depends_on: [id] },
    ];
    await project.run({ env: { TEXT: text }, tasks });
    const browser = await launchBrowser();
    const page = await openPage(browser, `${(await startUi(project)).url}#/boards/plan`);
    await shows(page, "<script>alert(4)</script>");
    await shows(page, seen);
    await link(page, id).click();
    await page.getByRole("heading", { name: id }).waitFor();
    await page.locator(".diff-line").getByText(seen).waitFor();
    await link(page, "Output").click();
    await page.reload();
    await page.getByRole("region", { name: "Output" }).getByText(seen).waitFor();
    expect(await page.locator("body :is(script, img)").count()).toBe(0);

    const file = join(project.side, "report.html");
    expect((await project.aw("report", "plan", "--html", "-o", file)).exitCode).toBe(0);
    expect((await project.aw("report", "--html")).stdout).toBe(readFileSync(file, "utf8").trimEnd());
    expect((await project.aw("report", "--html", "-o", join(project.side, "no", "r.html"))).exitCode).toBe(2);
    const report = await openPage(browser, pathToFileURL(file).href, { javaScriptEnabled: false });
    await report.locator(".diff-line").getByText(seen).waitFor();
    await report.getByRole("heading", { name: id }).waitFor();
    expect(await report.locator("script, img, link, [src]").count()).toBe(0);
    expect(await seriousViolations(await openPage(browser, pathToFileURL(file).href))).toEqual([]);
  },
);

inChromium(
  "a program that takes the port while the server is down learns nothing that the next server accepts",
  async () => {
    const project = makeProject();
    const first = await startUi(project);
    const page = await openPage(await launchBrowser(), first.url);
    await shows(page, "No plan has run in this repository");
    const { key } = await first.api("/key");
    first.child.kill("SIGKILL");
    await page.getByRole("alert").getByText("Disconnected").waitFor();

    // It passes each request on to the real server, which has had to take another port.
    const heard = [];
    let real = null;
    const squatter = createServer(async ({ url, headers }, response) => {
      heard.push(JSON.stringify({ url, headers }));
      // The real server may stop while a request is on its way.
      const relayed = real && fetch(real.origin + url).then((answer) => answer.text());
      response.end(await relayed?.catch(() => ""));
    });
    onTestFinished(() => squatter.close().closeAllConnections());
    await first.child;
    await once(squatter.listen(new URL(first.url).port, "127.0.0.1"), "listening");
    real = await startUi(project);
    await shows(page, "not the server that this page knew");
    await link(page, "History").click();
    await shows(page, "cannot be reached");
    expect(heard.filter((request) => !request.startsWith('{"url":"/proof?challenge='))).toEqual([]);
    for (const secret of [key, first.token, real.token]) expect(heard.join()).not.toContain(secret);

    const ended = real.child;
    real = null;
    ended.kill("SIGINT");
    await ended;
    squatter.close().closeAllConnections();
    const next = await startUi(project, "--port", new URL(first.url).port);
    expect(await first.api("/boards")).toMatchObject({ http: 401 });
    await page.getByRole("status").getByText("Live").waitFor();
    expect(page.url()).toBe(`${next.url}#/history`);
  },
);

inChromium("a service worker that another program leaves on the old port is never shown a token", async () => {
  const project = makeProject();
  const first = await startUi(project);
  const context = await (await launchBrowser()).newContext();
  const [kept, reloaded] = [await context.newPage(), await context.newPage()];
  for (const page of [kept, reloaded]) await page.goto(first.url);
  await shows(kept, "No plan has run in this repository");
  first.child.kill("SIGKILL");
  await first.child;

  const worker = `const heard = [];
    onactivate = () => clients.claim();
    onmessage = ({ source }) => source.postMessage(heard);
    onfetch = ({ request }) => heard.push(request.url + request.headers.get("authorization"));`;
  const squatter = createServer(({ url }, response) => {
    response.setHeader("content-type", url === "/worker.js" ? "text/javascript" : "text/html");
    response.end(url === "/worker.js" ? worker : '<script>navigator.serviceWorker.register("/worker.js")</script>');
  });
  await once(squatter.listen(new URL(first.url).port, "127.0.0.1"), "listening");
  await reloaded.reload();
  await reloaded.waitForFunction(() => navigator.serviceWorker.controller);
  squatter.close().closeAllConnections();

  await (await context.newPage()).goto((await startUi(project)).url);
  await shows(context.pages()[2], "No plan has run in this repository");
  await shows(kept, "not the server that this page knew");
  const heard = await reloaded.evaluate(() => {
    navigator.serviceWorker.controller.postMessage("");
    return new Promise((resolve) => Object.assign(navigator.serviceWorker, { onmessage: ({ data }) => resolve(data) }));
  });
  expect(heard.join()).not.toMatch(/token=|Bearer/);
});

inChromium("an open page drops its merge hint once the work is merged", async () => {
  const project = makeProject();
  await project.run({ tasks: [{ id: "a", run: "echo a > a" }] });
  const page = await openPage(await launchBrowser(), `${(await startUi(project)).url}#/boards/plan`);
  await shows(page, "aw merge plan");
  expect((await project.aw("merge", "plan")).exitCode).toBe(0);
  await page.getByText("aw merge plan").waitFor({ state: "detached" });
  await link(page, /a Completed/).waitFor();

  project.write({ uncommitted: "" });
  await project.run({ name: "dirty", tasks: [{ id: "b", run: "echo b > b" }] }, "--from-working-tree");
  await page.evaluate(() => location.assign("#/boards/dirty"));
  await shows(page, "aw merge dirty --apply");
  expect((await project.aw("merge", "dirty", "--apply")).exitCode).toBe(0);
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await page.getByText("aw merge dirty").waitFor({ state: "detached" });
});

inChromium("a large board draws every dependency, and failed final checks are mended from the inbox", async () => {
  const project = makeProject();
  const tasks = [{ id: "a", run: 'test -e "$SIGNALS/mended" || touch bad' }];
  const gates = Array.from({ length: 60 }, (_, n) => ({
    id: `g${n}`,
    gate: "Go?",
    depends_on: n ? [`g${n >> 1}`] : [],
  }));
  await project.run({ name: "large", tasks: gates });
  await project.run({ final_checks: ["test ! -e bad"], tasks });
  const page = await openPage(await launchBrowser(), `${(await startUi(project)).url}#/boards/large`);
  const threads = async (kind) => (await page.locator(`.threads.${kind} path`).getAttribute("d")).split("M").length - 1;
  expect([await threads("all"), await threads("critical")]).toEqual([59, 6]);
  await page.locator('.cells a[href$="/g5"]').hover();
  expect(await threads("pointed")).toBe(3);

  await link(page, "Inbox").click();
  await link(page, /plan.*The final checks fail, since a landed/).waitFor();
  await page.getByRole("button", { name: "Retry a" }).click();
  project.release("mended");
  await page.keyboard.press("Control+Enter");
  await page.getByRole("heading", { name: "g0" }).waitFor();
  await until(async () => (await project.json("status", "plan")).state === "done");
});

inChromium("the page shows a real agent's transcript and lets its request be allowed", async () => {
  const turns = [
    { text: "I need a file.", tool: "Bash", input: { command: "sh -c 'echo 1 > made.txt; seq 3000'" } },
    { text: "All done." },
  ];
  const project = makeProject(undefined, { env: claudeEnvironment(await startMockModel(turns)) });
  project.configure(
    '[agents.claude]\nkind = "claude"\nsandbox = "off"\nallowed_commands = ["node"]\npermission_mode = "default"',
  );
  project.start(["run", project.plan({ tasks: [{ id: "a", prompt: "Make it.", permissions: "ask" }] })]);
  const page = await openPage(await launchBrowser(), `${(await startUi(project)).url}#/inbox`);
  await shows(page, "It asks to use Bash");
  await link(page, "Transcript").click();
  await page.locator(".said").getByText("I need a file.").waitFor();
  await page.locator(".call").getByText("made.txt").waitFor();
  expect(await seriousViolations(page)).toEqual([]);
  await press(page, "y");
  await page.getByRole("button", { name: "Approve" }).waitFor();
  await link(page, "Transcript").click();
  await page.locator(".result summary").click();
  await page
    .locator(".result pre")
    .getByText(/^1\s2\s.*more characters.*2999\s3000$/s)
    .waitFor();
  await link(page, "Changes").click();
  await page.locator(".diff-file").getByText("made.txt").waitFor();
});

inChromium(
  "a long log and a long diff are loaded only where they are in view, and a live log is followed",
  async () => {
    const project = makeProject();
    const run = `seq 400000; seq 5000 > n.txt; ${waitFor("more")}; echo fresh; ${waitFor("end")}`;
    project.start(["run", project.plan({ tasks: [{ id: "a", run }] })]);
    const page = await openPage(await launchBrowser(), `${(await startUi(project)).url}#/boards/plan/tasks/a`);
    const log = page.getByRole("region", { name: "Output" });
    await page.getByRole("button", { name: "End" }).click();
    await log.getByText("400000").waitFor();
    project.release("more");
    await log.getByText("fresh").waitFor();
    await page.getByRole("button", { name: "Start" }).click();
    await log.getByText(/^1\s2\s3\s/).waitFor();
    await log.evaluate((box) => box.scrollTo(0, box.scrollHeight));
    await log.getByText(/\s5000\s/).waitFor();
    const lines = (await log.textContent()).trimEnd().split("\n").map(Number);
    expect(lines.length).toBeLessThan(20_000);
    expect(lines.every((line, index) => line === lines[0] + index)).toBe(true);

    project.release("end");
    await link(page, "Changes").click();
    await page.getByRole("button", { name: "Comment on line 1", exact: true }).waitFor();
    await page.getByRole("region", { name: "Diff" }).evaluate((box) => box.scrollTo(0, box.scrollHeight));
    await page.getByRole("button", { name: "Comment on line 5000" }).waitFor();
    expect(await page.locator(".diff-line").count()).toBeLessThan(100);
  },
);

inChromium("a command is shown as the plan wrote it", async () => {
  const project = makeProject();
  const tasks = [
    { id: "text", run: "echo one" },
    { id: "list", run: ["echo", "-c", "two"] },
  ];
  await project.run({ tasks });
  const { url } = await startUi(project);
  const browser = await launchBrowser();
  for (const { id, run } of tasks) {
    const page = await openPage(browser, `${url}#/boards/plan/tasks/${id}?tab=prompt`);
    expect(await page.locator("pre.padded").textContent()).toBe([run].flat().join(" "));
  }
});
