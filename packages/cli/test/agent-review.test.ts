import { errorCodes, makeProject, note, runFile, waitFor } from "@aw/testkit";
import { expect, test } from "vitest";

const APPROVE = `echo '{"verdict": "approve", "findings": []}'`;
const REJECT = `echo '{"verdict": "reject", "findings": ["Say please."]}'`;
const task = {
  id: "greet",
  agent: "author",
  prompt: "Write a greeting.",
  review: { agent: "critic", prompt: "Mind manners." },
};

function stage(critic) {
  const project = makeProject();
  project.agent("author", `${note("author")}; grep -q "Say please" && echo please > greeting || echo hey > greeting`);
  project.agent("critic", `${note("critic")}; ${critic}`);
  return project;
}

test("a rejection feeds the retry, and an approval lands it without standing for a person's", async () => {
  const project = stage(`grep -q please greeting && ${APPROVE} || ${REJECT}`);
  const result = await project.run({ tasks: [task] });
  expect([result.state, project.landed("greeting")]).toEqual(["done", "please"]);
  expect(project.trace()).toEqual(["author", "critic", "author", "critic"]);
  expect(errorCodes(result.task("greet"))).toEqual(["REVIEW_REJECTED", null]);

  const { id, reviews } = result.task("greet").runs[1];
  expect(runFile(reviews[0], "prompt.md")).toMatch(/Mind manners.*Write a greeting.*\+please/s);
  expect(JSON.parse(runFile(reviews[0], "contract.json")).reviews).toBe(id);
  expect((await project.json("report", "plan")).task("greet")).toMatchObject({
    approved_by: null,
    review: null,
    retries: 1,
    agent_reviews: [
      { agent: "critic", verdict: "reject", findings: ["Say please."] },
      { run: reviews[0].id, verdict: "approve" },
    ],
  });
  expect((await project.aw("report")).stdout).toMatch(/sent back \| the agent `critic` \| `Say please.`/);
  expect((await project.aw("report", "--html")).stdout).toContain("sent back by the agent critic: Say please.");
  expect((await project.aw("verify", "plan")).exitCode).toBe(0);
});

test("a person still decides under verify: leader, and only after the reviewer", async () => {
  const project = stage(APPROVE);
  const result = await project.run({ tasks: [{ ...task, verify: "leader" }] });
  expect([result.exitCode, result.task("greet").phase, project.trace()]).toEqual([
    3,
    "needs_review",
    ["author", "critic"],
  ]);
  expect((await project.json("approve", "greet")).state).toBe("done");
});

test("logs tell the reviewer's run from the author's", async () => {
  const project = stage(APPROVE);
  await project.run({ tasks: [task] });
  expect((await project.aw("logs", "greet")).stdout).toMatch(/reviewer's output\n.*approve/);
  expect((await project.aw("logs")).stdout).toMatch(/finished +greet +1 file changed.*finished +greet +the review/s);
});

test("work that fails its checks is not reviewed", async () => {
  const project = stage(APPROVE);
  await project.run({ tasks: [{ ...task, retries: 0, checks: ["false"] }] });
  expect(project.trace()).toEqual(["author"]);
});

test.each([
  ["gives no verdict", "echo looks fine"],
  ["edits a file", `echo mine > greeting; ${APPROVE}`],
])(
  "a reviewer that %s is asked once more, and then nothing lands and the author is not paid again",
  async (_, critic) => {
    const project = stage(critic);
    const result = await project.run({ tasks: [task] });
    expect([result.task("greet").error.code, result.tip]).toEqual(["REVIEW_FAILED", result.base]);
    expect(project.trace()).toEqual(["author", "critic", "critic"]);
  },
);

test("once the reviewer is mended, running again reviews the same work, with its task", async () => {
  const project = stage("exit 1");
  project.agent("other", `${note("other")}; grep -q "Write a greeting" && ${APPROVE}`);
  await project.run({ tasks: [task] });
  expect((await project.run()).task("greet").error.code).toBe("REVIEW_FAILED");
  const result = await project.run({ tasks: [{ ...task, review: "other" }] });
  expect([result.state, project.landed("greeting")]).toEqual(["done", "hey"]);
  expect(project.trace().filter((name) => name !== "critic")).toEqual(["author", "other"]);
  expect((await project.aw("verify", "plan")).exitCode).toBe(0);
});

test("kill -9 during a review repeats only the review", async () => {
  const project = stage(`${waitFor("go")}; ${APPROVE}`);
  const engine = project.start(["run", project.plan({ tasks: [task] })]);
  await project.traced("critic");
  expect((await project.status()).task("greet").phase).toBe("running");
  engine.kill("SIGKILL");
  await engine;
  project.release("go");
  expect((await project.run()).state).toBe("done");
  expect(project.trace()).toEqual(["author", "critic", "critic"]);
});

test("a retry after the reviewer failed has the author redo its work only if there is a note for it", async () => {
  const project = stage(`test -e "$SIGNALS/mended" && ${APPROVE}`);
  await project.run({ tasks: [task] });
  const authored = () => project.trace().filter((name) => name === "author").length;
  await project.aw("retry", "greet", "-m", "Be brief.");
  expect(authored()).toBe(2);
  project.release("mended");
  expect([(await project.json("retry", "greet")).state, authored()]).toEqual(["done", 2]);
});
