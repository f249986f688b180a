import { lstat, readdir } from "node:fs/promises";
import { dirname, join, posix } from "node:path";

/** Each folder under some paths: what tells it from another folder put in its place, and the names in it. */
export type Inventory = [path: string, { identity: string; names: string[] }][];

/** A task may remove or lock any folder, so a path that the system refuses has nothing to tell. */
const unreadable = (error: NodeJS.ErrnoException) => (error.syscall ? undefined : Promise.reject(error));

async function identityOf(path: string): Promise<string | undefined> {
  const stat = await lstat(path).catch(unreadable);
  return stat?.isDirectory() ? `${stat.ino} ${stat.mode}` : undefined;
}

/** Leaves out a folder that cannot be read, so any change to that one counts as damage. */
export async function takeInventory(root: string, paths: readonly string[]): Promise<Inventory> {
  const inventory: Inventory = [];
  async function visit(path: string): Promise<void> {
    const identity = await identityOf(join(root, path));
    const entries = identity && (await readdir(join(root, path), { withFileTypes: true }).catch(unreadable));
    if (!entries) return;
    inventory.push([path, { identity, names: entries.map(({ name }) => name) }]);
    await Promise.all(entries.filter((entry) => entry.isDirectory()).map(({ name }) => visit(`${path}/${name}`)));
  }
  await Promise.all(paths.map(visit));
  return inventory;
}

/**
 * What has been added since the inventory, given every path that has been `touched`, parents first. Undefined if
 * anything else has happened: a file written, or anything removed or replaced.
 */
export async function additionsTo(inventory: Inventory, root: string, touched: readonly string[]) {
  const folders = new Map(inventory);
  const added = new Set<string>();
  const isNew = (path: string): boolean => added.has(path) || (path.includes("/") && isNew(dirname(path)));
  for (const path of touched) {
    if (isNew(path)) continue;
    const folder = folders.get(path);
    if (!folder || folder.identity !== (await identityOf(join(root, path)))) return undefined;
    const now = new Set(await readdir(join(root, path)));
    if (!folder.names.every((name) => now.delete(name))) return undefined;
    for (const name of now) added.add(posix.join(path, name));
  }
  return [...added];
}
