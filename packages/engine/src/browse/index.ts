export { type ReadingRoom, readOnlyTools } from "./tools.ts";
