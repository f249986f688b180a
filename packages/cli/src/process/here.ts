import { findProject, type Project } from "@aw/engine/status";

/** The repository that aw was started in. */
export const projectHere = (): Promise<Project> => findProject(process.cwd(), process.env);

export const projectIfAny = (): Promise<Project | undefined> =>
  projectHere().catch((error) => (error.code === "NO_REPOSITORY" ? undefined : Promise.reject(error)));
