export { archivePack } from "./archive.ts";
export { writeChecksums } from "./checksums.ts";
export type { Pack } from "./pack.ts";
export { scaffoldPack } from "./scaffold.ts";
export { validatePack } from "./validate.ts";
