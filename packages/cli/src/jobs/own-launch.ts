import { folderToLaunchIn, type JobStatus, jobFilesOf, newOrder, reserveName } from "@aw/engine/jobs";
import { homeOf } from "@aw/engine/status";
import { type AgentFlags, specOf, tagsOf } from "../commands/subagent.ts";
import { receiveOrder } from "../process/detach.ts";
import { ownJob } from "./run-job.ts";

export interface LaunchFlags extends AgentFlags {
  readonly provider?: string;
  readonly interactive?: boolean;
  readonly allowDirty?: boolean;
}

/** What the owner tells the `aw launch` that started it. `log` is where its own output belongs. */
export interface Launched {
  readonly job: JobStatus;
  readonly notices: string[];
  readonly log: string;
}

/** In the background copy of `aw launch`: makes the job, and owns it until it is sealed. */
export function ownLaunch(name: string, dir: string, argv: string[], flags: LaunchFlags): Promise<number> {
  const home = homeOf(process.env);
  let reserved: Disposable | undefined;
  async function order() {
    const { prompt } = await receiveOrder<{ prompt: string }>();
    const isPlain = argv.length === 0 && (flags.agent ?? flags.provider ?? flags.resume) === undefined;
    const spec = {
      ...specOf(flags.provider, { ...flags, agent: isPlain ? "claude" : flags.agent }),
      cwd: folderToLaunchIn(dir),
      argv: argv.length > 0 ? argv : undefined,
      launch: { interactive: flags.interactive ?? false, allow_dirty: flags.allowDirty ?? false },
    };
    reserved = reserveName(home, name);
    return newOrder(home, { spec, tags: tagsOf({ ...flags, label: name }), prompt }, flags.resume);
  }
  return ownJob(order, flags, (job, notices): Launched => {
    reserved?.[Symbol.dispose]();
    return { job, notices, log: jobFilesOf(home, job.job_id).log };
  });
}
