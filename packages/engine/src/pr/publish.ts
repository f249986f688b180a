import type { Repository } from "@aw/worktree";
import { runsHeldBy } from "../base/move.ts";
import { narrowed, type Report, sumUp } from "../export/report.ts";
import { InputError } from "../input/error.ts";
import { requireCommit } from "../landing/tip.ts";
import { declined, landingsOn, unfinished, unproven, unsettled } from "../review/hand-over.ts";
import { requirePerson } from "../review/person.ts";
import { isSeparate, type LandedBranch, stackOf } from "../stacks/branches.ts";
import type { Reading } from "../status/read.ts";
import { openRepository } from "../status/repository.ts";
import type { Audit } from "../verify/audit.ts";
import { examineBoard } from "../verify/board.ts";
import type { VerifiedBoard } from "../verify/records.ts";
import { describe } from "./description.ts";
import { type Destination, type DestinationOptions, findDestination, lackedBy } from "./destination.ts";
import { Gh, GhError } from "./gh.ts";
import { type Sighting, type Step, stepsFor } from "./steps.ts";

export interface PublishOptions extends DestinationOptions {
  /** Writes a report as Markdown. */
  render(report: Report): string;
  /** Only this task's branch, and those that it is stacked on. */
  readonly task?: string;
  /** Where tasks land together: go ahead though some have not. */
  readonly partial?: boolean;
  readonly draft?: boolean;
  /** Decide, and push and open nothing. */
  readonly dryRun?: boolean;
}

/** What became of one branch, or in a dry run would. */
export interface Published {
  readonly branch: string;
  readonly task: string | null;
  readonly commit: string;
  readonly action: Step["action"];
  readonly base: string | null;
  readonly url: string | null;
  /** Why it was refused. */
  readonly reason: string | null;
}

export interface Publication {
  readonly audit: Audit;
  /** With any of these, nothing was pushed. */
  readonly refusals: string[];
  readonly pull_requests: Published[];
}

/** Verifies a board, pushes its branches, and opens or updates a pull request for each, with its report. */
export async function publishBoard(reading: Reading, options: PublishOptions): Promise<Publication> {
  requirePerson(reading.project.env, "Opening a pull request");
  const branches = stackOf(reading, options.task);
  await using repository = await openRepository(reading);
  const verified = await examineBoard(reading, repository);
  const { audit } = verified;
  const refusals = refusalsOf(reading, verified, branches, options);
  if (refusals.length > 0) return { audit, refusals, pull_requests: [] };
  if (branches.length === 0)
    throw new InputError("REFUSED", `No change has landed on "${reading.places.name}", so there is nothing to push.`);

  const destination = await findDestination(reading, repository, options);
  const gh = new Gh(reading.project, destination.repo);
  const unpushed = await unpushedBase(reading, repository, destination);
  if (unpushed) return { audit, refusals: [unpushed], pull_requests: [] };
  const sightings = await look({ reading, repository, verified, destination, gh }, branches);
  const planned = stepsFor(sightings, destination.trunk);
  if (options.dryRun) return { audit, refusals, pull_requests: planned.map((step) => published(step)) };

  const rejections = await push(destination, planned);
  const pushed = sightings.map((seen) => ({ ...seen, obstacle: seen.obstacle ?? rejections.get(seen.branch.name) }));
  const report = await sumUp(reading, repository, verified);
  const pull_requests: Published[] = [];
  // One at a time, as GitHub asks of all that creates content.
  for (const step of stepsFor(pushed, destination.trunk)) {
    const body = options.render(await narrowed(report, repository, step.branch));
    pull_requests.push(
      await propose(gh, step, { title: await titleOf(reading, repository, step.branch), body, isDraft: options.draft }),
    );
  }
  return { audit, refusals, pull_requests };
}

function refusalsOf(
  reading: Reading,
  verified: VerifiedBoard,
  branches: readonly LandedBranch[],
  { partial }: PublishOptions,
): string[] {
  const first = unsettled(reading, verified);
  if (first.length > 0) return first;
  if (reading.progress.footing.isUncommitted) {
    return [
      "The board started from your uncommitted work, which this would publish. Commit that, and run the plan with --onto HEAD.",
    ];
  }
  if (isSeparate(reading.progress)) return [];
  return [...(partial ? [] : unfinished(reading)), ...unproven(reading, branches)];
}

/** A pull request would publish these commits, and show them as the task's. */
async function unpushedBase({ progress }: Reading, repository: Repository, destination: Destination) {
  const { remote, trunk } = destination;
  const extra = trunk === undefined ? 0 : await lackedBy(destination, repository, trunk, progress.base);
  if (extra === 0) return undefined;
  const cure = `Push that first, name another branch with --base, or run the plan with --onto ${remote.name}/${trunk}.`;
  return `The board started from ${extra} commit${extra === 1 ? "" : "s"} that ${remote.name}/${trunk} lacks. ${cure}`;
}

interface Desk {
  readonly reading: Reading;
  readonly repository: Repository;
  readonly verified: VerifiedBoard;
  readonly destination: Destination;
  readonly gh: Gh;
}

async function look(desk: Desk, branches: readonly LandedBranch[]): Promise<Sighting[]> {
  const { reading, repository, verified, destination, gh } = desk;
  const trunk = destination.commits.get(destination.trunk ?? "");
  const inTrunk = new Set(trunk ? await runsHeldBy(repository, reading.progress, [trunk]) : []);
  const sightings: Sighting[] = [];
  for (const branch of branches) {
    const landings = landingsOn(reading, [branch]);
    sightings.push({
      branch,
      known: await gh.pullRequestsOf(branch.name),
      isInTrunk: landings.every(({ landing }) => !landing.commit || inTrunk.has(landing.run)),
      obstacle: declined(landings, verified)[0] ?? unproven(reading, [branch])[0] ?? (await othersWork(desk, branch)),
    });
  }
  return sightings;
}

/** A push may replace only commits that this board made. */
async function othersWork({ reading, repository, destination }: Desk, { name, tip }: LandedBranch) {
  const theirs = destination.commits.get(name);
  if (theirs === undefined || reading.history.landedCommits.has(theirs)) return undefined;
  if ((await repository.objects.readCommit(theirs)) && (await repository.distance(tip, theirs)) === 0) return undefined;
  const { name: remote } = destination.remote;
  return `${remote}/${name} has commits that this board did not make, so it is left alone. To discard them, and its pull request: git push ${remote} --delete ${name}`;
}

function push({ remote, commits }: Destination, steps: readonly Step[]): Promise<Map<string, string>> {
  const pushes = steps.flatMap(({ action, branch: { name, tip } }) =>
    (action === "open" || action === "update") && commits.get(name) !== tip
      ? { branch: name, commit: tip, from: commits.get(name) ?? null }
      : [],
  );
  return remote.push(pushes);
}

/** The subject of its commit if it has only one, or else the board's name. */
async function titleOf({ places }: Reading, repository: Repository, { parent, tip }: LandedBranch): Promise<string> {
  const { parents, message } = await requireCommit(repository, tip);
  return (parents[0] === parent && message.split("\n", 1)[0]) || places.name;
}

async function propose(
  gh: Gh,
  step: Step,
  text: { title: string; body: string; isDraft?: boolean },
): Promise<Published> {
  if (!("base" in step)) return published(step);
  const { branch, existing, base } = step;
  const body = describe(text.body, existing?.body);
  try {
    if (!existing) return published(step, await gh.create({ ...text, head: branch.name, base, body }));
    await gh.edit(existing.number, { body, base: base === existing.baseRefName ? undefined : base });
    return published(step);
  } catch (error) {
    if (error instanceof GhError) return published({ branch, existing, action: "refused", reason: error.message });
    throw error;
  }
}

function published(step: Step, url = step.existing?.url ?? null): Published {
  const { name, task, tip } = step.branch;
  const [base, reason] = [("base" in step && step.base) || null, "reason" in step ? step.reason : null];
  return { branch: name, task, commit: tip, action: step.action, base, url, reason };
}
