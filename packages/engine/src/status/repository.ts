import { Repository } from "@aw/worktree";
import type { Reading } from "./read.ts";

export const openRepository = ({ project, places }: Pick<Reading, "project" | "places">): Promise<Repository> =>
  Repository.open(project.location, { env: project.env, scratch: places.scratch });
