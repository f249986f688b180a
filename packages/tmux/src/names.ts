// tmux expands #{…} and runs #(…) in a name, and rewrites some characters, differently in each version. Percent
// encoding keeps all of those from it, and gives the same text back.

const percent = (character: string) => Buffer.from(character).toString("hex").toUpperCase().replace(/../g, "%$&");

/** For a window's name or a pane's title. */
export const encodeTitle = (text: string) => text.replace(/[%#$\\\p{C}\p{Zl}\p{Zp}]/gu, percent);

/** Dots and colons separate the parts of a target, so a session's name cannot hold them either. */
export const encodeSession = (text: string) => encodeTitle(text).replace(/[.:]/g, percent);

/** A name that someone else gave may hold a bare percent sign, which stays. */
export const decodeName = (name: string) =>
  name.replace(/(%[0-9A-F]{2})+/g, (run) => Buffer.from(run.replaceAll("%", ""), "hex").toString());
