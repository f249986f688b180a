// Stands in for `gh`, with its pull requests in a JSON file and its branches in a bare repository. It is as strict as
// the real one about flags and fields, and as GitHub about branches and lengths.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";

const [file, group, verb, ...args] = process.argv.slice(2);
const state = JSON.parse(readFileSync(file, "utf8"));
const save = () => writeFileSync(file, JSON.stringify(state));

function fail(message) {
  console.error(message);
  process.exit(1);
}

function commitOf(branch) {
  const query = ["-C", state.remote, "for-each-ref", "--format=%(objectname)", `refs/heads/${branch}`];
  return execFileSync("git", query, { encoding: "utf8" }).trim() || undefined;
}

const flags = state.manual[`${group} ${verb}`] ?? fail(`unknown command "${verb}" for "gh ${group}"`);
const options = Object.fromEntries(Object.entries(flags).map(([name, type]) => [name, { type }]));
// Like gh, and unlike the strict mode, it takes a value that starts with a dash.
const { values, positionals } = parseArgs({ args, options, strict: false });
for (const name of Object.keys(values)) if (!flags[name]) fail(`unknown flag: --${name}`);
state.calls.push({ verb: `${group} ${verb}`, flags: values });
save();
if (state.failing === verb) fail("HTTP 502: Bad Gateway");

const body = values["body-file"] && readFileSync(values["body-file"] === "-" ? 0 : values["body-file"], "utf8");
if (body?.length > 65_536) fail("GraphQL: Body is too long (maximum is 65536 characters)");
if (values.base && !commitOf(values.base)) fail("GraphQL: Base ref must be a branch");

function print(records) {
  const fields = values.json.split(",");
  const known = group === "pr" ? state.fields : fields;
  for (const field of fields) if (!known.includes(field)) fail(`Unknown JSON field: "${field}"`);
  console.log(JSON.stringify(records.map((record) => Object.fromEntries(fields.map((key) => [key, record[key]])))));
}

const isOpenFrom = (head) => (pr) => pr.headRefName === head && pr.state === "OPEN" && !pr.isCrossRepository;

if (group === "issue") print(state.issues);
else if (verb === "list") {
  for (const pr of state.prs.filter(isOpenFrom(values.head))) pr.headRefOid = commitOf(values.head);
  const isWanted = (pr) => values.state === "all" || pr.state === (values.state ?? "open").toUpperCase();
  print(state.prs.filter((pr) => pr.headRefName === values.head && isWanted(pr)).toReversed());
} else if (verb === "create") {
  if (!values.title || body === undefined) fail("must provide `--title` and `--body` when not running interactively");
  if (!commitOf(values.head)) fail("GraphQL: Head ref must be a branch");
  if (state.prs.some(isOpenFrom(values.head))) fail(`a pull request for branch "${values.head}" already exists`);
  const number = state.prs.length + 1;
  state.prs.push({
    number,
    url: `https://github.example/o/r/pull/${number}`,
    state: "OPEN",
    title: values.title,
    body,
    headRefName: values.head,
    headRefOid: commitOf(values.head),
    baseRefName: values.base ?? "main",
    isDraft: values.draft ?? false,
    isCrossRepository: false,
  });
  console.log(state.prs.at(-1).url);
} else {
  const pr = state.prs.find(({ number }) => number === Number(positionals[0])) ?? fail("no pull requests found");
  Object.assign(pr, { body: body ?? pr.body, baseRefName: values.base ?? pr.baseRefName });
  console.log(pr.url);
}
save();
