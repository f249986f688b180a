// Runs one case for run.js, and sends it each row.
import { readFileSync } from "node:fs";
import { promisify } from "node:util";

const { default: rows, section } = await import(`./cases/${process.argv[2]}.js`);
const page = readFileSync(new URL("../docs/performance.md", import.meta.url), "utf8");

for await (const row of rows()) {
  const placed = { section, ...row };
  if (!page.includes(`\n## ${placed.section}\n`)) {
    throw new Error(`docs/performance.md has no section "${placed.section}". Export the case's \`section\`.`);
  }
  await promisify(process.send.bind(process))(placed);
}
process.exit();
