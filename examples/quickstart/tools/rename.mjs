// Renames an identifier in src/ and test/.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";

const [from, to] = process.argv.slice(2);
for (const file of ["src", "test"].flatMap((dir) => readdirSync(dir).map((name) => `${dir}/${name}`))) {
  writeFileSync(file, readFileSync(file, "utf8").replace(new RegExp(`\\b${from}\\b`, "g"), to));
}
