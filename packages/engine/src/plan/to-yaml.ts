import { dump } from "js-yaml";

/** A plan or a suite as the text of a file. */
export const toYaml = (document: object): string => dump(document, { lineWidth: -1, noRefs: true });
