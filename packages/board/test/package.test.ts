import { rmSync } from "node:fs";
import { join } from "node:path";
import { installTarballs, runReadmeExample } from "@aw/testkit";
import { execa } from "execa";
import { expect, test } from "vitest";

test("the tarballs install without scripts, their READMEs type-check and run, and reading needs no dependency", async () => {
  const project = await installTarballs(["journal", "board"], ["--ignore-scripts"]);
  expect(await runReadmeExample(project, "journal")).toBe("350 2");
  expect(await runReadmeExample(project, "board")).toBe("pending\n5");

  for (const name of ["zod", "fs-native-extensions"]) rmSync(join(project, "node_modules", name), { recursive: true });
  const read = `import { Board } from "@aw/board";
    console.log(Board.read({ dir: "boards", session: "demo" }).get("1").status);`;
  // pnpm's shims set NODE_PATH, through which the workspace's copies could be found.
  const alone = { cwd: project, env: { NODE_PATH: undefined } };
  expect((await execa(process.execPath, ["--input-type=module", "-e", read], alone)).stdout).toBe("completed");
});
