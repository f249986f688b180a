export { type Server, TmuxError } from "./client.ts";
export { Pane } from "./pane.ts";
export type { Program } from "./program.ts";
export { Session } from "./session.ts";
export { Tmux } from "./tmux.ts";
