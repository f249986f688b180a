import { join } from "node:path";
import type { Auditor } from "@aw/engine/trials";
import { type Command, commandText } from "@aw/evidence";
import { parseJunit, type Tests } from "./junit.ts";
import { examResultsOf, openSealed, type Sealed } from "./sealed.ts";

/** What the host saw of one acceptance command. */
export interface Answer {
  readonly name: string;
  readonly command: Command;
  readonly points: number;
  /** Whether it exited with 0. */
  readonly succeeded: boolean;
  /** Whether it ran with the hidden files in place. */
  readonly isHidden: boolean;
  /** Null if it goes by its exit code alone, and `missing` if it should have written a report and did not. */
  readonly tests: Tests | "missing" | null;
}

/** All that a scorer may go by. */
export interface Evidence {
  /** The run that is scored. */
  readonly run: Sealed;
  /** The runs in which the work was done, oldest first: the run's earlier attempts and itself, or those of a plan. */
  readonly lineage: readonly Sealed[];
  /** The run that took the same exam on the untouched base. */
  readonly baseline: Sealed | undefined;
  readonly before: readonly Answer[] | undefined;
  /** Of its exam, or for an ordinary run of its checks. Undefined if they never ran. */
  readonly after: readonly Answer[] | undefined;
  /** Why the exam's commands could not run on the work. */
  readonly obstacle: string | null;
}

/** Gathers the evidence for runs. A baseline is read once, however many trials share it. */
export class EvidenceReader {
  readonly #baselines = new Map<string, Promise<{ sealed: Sealed; answers: Answer[] | undefined }>>();

  constructor(private readonly auditor: Auditor) {}

  /** `dir` is a run's folder, and `expected` the digest of its receipt if that is known. */
  async read(dir: string, expected?: string): Promise<Evidence> {
    const run = await openSealed(this.auditor, dir, expected);
    const baseline = run.exam?.baseline && (await this.#baseline(run.exam.baseline));
    const { answers, obstacle } = run.exam ? examOf(run) : { answers: checksOf(run), obstacle: null };
    const lineage = await this.#lineage(run);
    return { run, lineage, baseline: baseline?.sealed, before: baseline?.answers, after: answers, obstacle };
  }

  #open(run: string, expected?: string): Promise<Sealed> {
    return openSealed(this.auditor, join(this.auditor.store.runs, run), expected);
  }

  #baseline({ run, receipt_sha256 }: { run: string; receipt_sha256: string }) {
    const read = async () => {
      const sealed = await this.#open(run, receipt_sha256);
      return { sealed, answers: examOf(sealed).answers };
    };
    const baseline = this.#baselines.get(run) ?? read();
    this.#baselines.set(run, baseline);
    return baseline;
  }

  async #lineage(run: Sealed): Promise<Sealed[]> {
    const stages = run.terms?.plan?.runs;
    if (stages) return Promise.all(stages.map((stage) => this.#open(stage.run, stage.receipt_sha256)));
    const lineage = [run];
    for (let id = run.terms && run.contract?.retry_of; id; id = lineage[0]?.contract?.retry_of) {
      const earlier = await this.#open(id);
      // That one was an attempt at the trial as it was before an edit.
      if (earlier.faults.length === 0 && earlier.terms?.digest !== run.terms?.digest) break;
      lineage.unshift(earlier);
    }
    return lineage;
  }
}

function examOf(run: Sealed): { answers: Answer[] | undefined; obstacle: string | null } {
  const { exam, terms, read } = run;
  const record = examResultsOf(run);
  if (!record || record.obstacle) return { answers: undefined, obstacle: record?.obstacle ?? null };
  const answers = record.results.map(({ command, passed, junit }, index): Answer => {
    const asked = exam?.commands[index];
    const xml = junit === null ? undefined : read(junit)?.toString();
    return {
      name: commandText(command),
      points: 1,
      ...terms?.questions[index],
      command,
      succeeded: passed,
      isHidden: Boolean(exam?.hidden && !asked?.is_public),
      tests: asked?.junit ? (xml && parseJunit(xml)) || "missing" : null,
    };
  });
  return { answers, obstacle: null };
}

/** Checks end at the first failure, and those after it count as failed. */
function checksOf({ contract, outcome }: Sealed): Answer[] | undefined {
  if (!contract || !outcome || (contract.checks.length > 0 && outcome.checks.length === 0)) return undefined;
  return contract.checks.map((command, index) => ({
    name: commandText(command),
    command,
    points: 1,
    isHidden: false,
    tests: null,
    succeeded: outcome.checks[index]?.passed ?? false,
  }));
}
