import { copyFileSync, existsSync, mkdirSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Repository } from "../repository/repository.ts";
import type { Checkout } from "./checkout.ts";
import { remove } from "./paths.ts";

// Enough for git to see the files as the host does. Remotes, credentials and hooks stay behind.
const SHARED_SETTINGS =
  /^(core\.(autocrlf|eol|ignorecase|precomposeunicode)|extensions\.objectformat|filter\.lfs\.\w+)$/;
const SHARED_FILES = ["shallow", "info/exclude", "info/attributes"];

/** Replaces a checkout's `.git` with a new one that has `refs` and borrows the repository's objects. It has no HEAD yet. */
export function renewPrivateGit(repository: Repository, checkout: Checkout, refs: string): void {
  const { commonDir } = repository.location;
  const gitDir = join(checkout.path, ".git");
  remove(gitDir);
  for (const folder of ["objects/info", "refs", "info"]) mkdirSync(join(gitDir, folder), { recursive: true });
  writeFileSync(join(gitDir, "packed-refs"), refs);
  writeFileSync(join(gitDir, "config"), configuration(repository));
  writeFileSync(join(gitDir, "objects/info/alternates"), `${join(commonDir, "objects")}\n`);
  for (const file of SHARED_FILES.filter((file) => existsSync(join(commonDir, file)))) {
    copyFileSync(join(commonDir, file), join(gitDir, file));
  }
}

/** Completes a renewed `.git`: at the commit `head`, with the files as the host sees them. */
export function pointPrivateGit(checkout: Checkout, head: string): void {
  const gitDir = join(checkout.path, ".git");
  writeFileSync(join(gitDir, "HEAD"), `${head}\n`);
  // Git trusts an entry only if the file is older than the index, so the copy must not look newer.
  const { atime, mtime } = statSync(checkout.index);
  copyFileSync(checkout.index, join(gitDir, "index"));
  utimesSync(join(gitDir, "index"), atime, mtime);
}

function configuration({ settings, identity }: Repository): string {
  const entries = [
    ["core.repositoryformatversion", "1"],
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
