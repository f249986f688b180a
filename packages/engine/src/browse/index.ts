export { type CatalogueEntry, type ReadingRoom, readOnlyTools } from "./tools.ts";
