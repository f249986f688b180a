export { claudeEnvironment, claudePath } from "./claude.ts";
export { startMockModel } from "./mock-model.ts";
export { isAlive, processesWith, until } from "./processes.ts";
export { hasProgram } from "./programs.ts";
export { campaign, seeded } from "./random.ts";
export { cleanEnvironment, makeRepo } from "./repo.ts";
export { scratch, writeFiles } from "./scratch.ts";
