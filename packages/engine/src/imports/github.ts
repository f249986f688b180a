import type * as z from "zod";
import { paragraphs } from "../display/paragraphs.ts";
import { placesIn } from "../plan/yaml-places.ts";
import { at, id, keyword, many, prose, read, record } from "./fields.ts";
import type { Importer, WorkItem } from "./importer.ts";
import { noteOn, section } from "./wording.ts";

const link = { number: id, url: prose };

const issueSchema = record({
  ...link,
  title: prose,
  body: prose,
  state: keyword,
  comments: many(record({ body: prose })),
  blockedBy: record({ nodes: many(record(link)) }).nullish(),
});

type Issue = z.output<typeof issueSchema>;

/**
 * The output of `gh issue list --json`. Anyone can write an issue, so its text goes into the prompt and decides nothing
 * else: ids are numbers, and dependencies are those that GitHub itself records.
 */
export const githubIssues: Importer = {
  name: "GitHub issues",
  recognises: ({ json }) =>
    Array.isArray(json) &&
    (json.length === 0 || ["number", "title", "body"].some((key) => at(json[0], key) !== undefined)),

  convert({ json, text, path }) {
    const place = placesIn(text, path);
    const cure = "(list the issues with --json number,title,body)";
    const issues = read(many(issueSchema), json, (problem) => `${place(problem)} ${cure}`);
    const bodiless = issues
      .filter((_, index) => at(Object(json)[index], "body") === undefined)
      .map(({ number }) => number);
    return {
      settings: { land: "separate" },
      items: issues.map(itemOf),
      notes: noteOn(bodiless, "Only the title is known of these. Add body to gh's --json"),
    };
  },
};

const repositoryOf = (url: string) => url.replace(/\/issues\/\d+$/, "");

function itemOf({ number, url, title, body, state, comments, blockedBy }: Issue): WorkItem {
  const prompt = paragraphs(
    `Resolve issue #${number}: ${title}`,
    url,
    body,
    section("## Comments", comments.map(({ body }) => body).join("\n\n---\n\n")),
  );
  const dependsOn = blockedBy?.nodes.map((other) =>
    url && other.url && repositoryOf(url) !== repositoryOf(other.url) ? other.url : other.number,
  );
  return { id: number, task: { prompt }, dependsOn, isFinished: state === "closed" };
}
