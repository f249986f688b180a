export { toYaml } from "../plan/to-yaml.ts";
export { IMPORTERS, type ListOptions } from "./convert.ts";
export type { Importer, ListFile, Selection, TaskList, WorkItem } from "./importer.ts";
export { type Imported, importPlan } from "./load.ts";
