import {
  closeSync,
  constants,
  existsSync,
  ftruncateSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import type { Repository } from "../repository/repository.ts";
import type { Checkout } from "./checkout.ts";
import { backdate, type IndexContent } from "./host-index.ts";
import { checkoutModes } from "./modes.ts";
import { remove } from "./paths.ts";

// Enough for git to see the files as the host does. Remotes, credentials and hooks stay behind.
const SHARED_SETTINGS = /^(core\.(autocrlf|eol|precomposeunicode)|extensions\.objectformat|filter\.lfs\.\w+)$/;
const SHARED_FILES = ["shallow", "info/exclude", "info/attributes"];

const FOLDERS = ["", "objects/", "objects/info/", "refs/", "info/"];
/** These are written at each use. */
const POINTERS = ["HEAD", "index"];

/**
 * Leaves a checkout with a `.git` that is as new: it has `refs` and borrows the repository's objects. It is not to be
 * used until it has been pointed at a commit.
 */
export function renewPrivateGit(repository: Repository, checkout: Checkout, refs: string): void {
  const { commonDir } = repository.location;
  const gitDir = join(checkout.path, ".git");
  const files = new Map<string, Buffer>([
    ["packed-refs", Buffer.from(refs)],
    ["config", Buffer.from(configuration(repository, checkout))],
    ["objects/info/alternates", Buffer.from(`${join(commonDir, "objects")}\n`)],
  ]);
  for (const file of SHARED_FILES.filter((file) => existsSync(join(commonDir, file)))) {
    files.set(file, readFileSync(join(commonDir, file)));
  }
  // Most tasks leave it alone, and reading it costs a fraction of making it again.
  if (holdsOnly(gitDir, files)) return;
  remove(gitDir);
  for (const folder of FOLDERS) mkdirSync(join(gitDir, folder));
  for (const [file, content] of files) writeFileSync(join(gitDir, file), content);
}

/** Whether `gitDir` has just the usual folders, the pointers and these files, with no link and no odd mode. */
function holdsOnly(gitDir: string, files: ReadonlyMap<string, Buffer>): boolean {
  const { wide, narrow } = checkoutModes();
  let unseen = FOLDERS.length + POINTERS.length + files.size;
  function isAsMade(path: string): boolean {
    const place = path === "" ? gitDir : `${gitDir}/${path}`;
    const stat = lstatSync(place, { throwIfNoEntry: false });
    unseen--;
    if (stat?.mode === (constants.S_IFDIR | wide)) {
      const folder = path && `${path}/`;
      return FOLDERS.includes(folder) && readdirSync(place).every((name) => isAsMade(folder + name));
    }
    if (stat?.mode !== (constants.S_IFREG | narrow) || stat.nlink !== 1) return false;
    const content = files.get(path);
    return content ? stat.size === content.length && readFileSync(place).equals(content) : POINTERS.includes(path);
  }
  return isAsMade("") && unseen === 0;
}

/** Completes a renewed `.git`: at the commit `head`, with the files as the host sees them. Returns its index. */
export function pointPrivateGit(checkout: Checkout, head: string): IndexContent {
  const gitDir = join(checkout.path, ".git");
  overwrite(join(gitDir, "HEAD"), Buffer.from(`${head}\n`));
  const index = checkout.index.read();
  overwrite(join(gitDir, "index"), index.bytes);
  backdate(join(gitDir, "index"), index);
  return index;
}

// Emptying a file first would have ext4 write it to the disk as it is closed.
function overwrite(path: string, content: Buffer): void {
  const file = openSync(path, constants.O_WRONLY | constants.O_CREAT | constants.O_NOFOLLOW);
  try {
    writeFileSync(file, content);
    ftruncateSync(file, content.length);
  } finally {
    closeSync(file);
  }
}

function configuration({ settings, identity }: Repository, { ignoresCase }: Checkout): string {
  const entries = [
    ["core.repositoryformatversion", "1"],
    ["core.ignorecase", String(ignoresCase)],
    ["user.name", identity.name],
    ["user.email", identity.email],
    ["commit.gpgsign", "false"],
    ["gc.auto", "0"],
    ...[...settings].filter(([key]) => SHARED_SETTINGS.test(key)),
  ];
  return entries
    .map(([key = "", value]) => {
      const [section, name, subName] = key.split(".");
      return `[${section}${subName ? ` "${name}"` : ""}]\n\t${subName ?? name} = ${JSON.stringify(value)}\n`;
    })
    .join("");
}
