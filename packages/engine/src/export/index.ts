export { type Exported, exportBoard, isArchive, verifyArchive } from "./archive.ts";
export { type Blame, blameFile, type Origin } from "./blame.ts";
export { type Report, type ReportedTask, reportOf } from "./report.ts";
