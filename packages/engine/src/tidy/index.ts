export { parseAge } from "./age.ts";
export { type Collection, collect } from "./collect.ts";
export { removeSession, removeTarget } from "./remove.ts";
export type { Item, Sweep } from "./sweep.ts";
export { findTarget, pin, type Target } from "./target.ts";
