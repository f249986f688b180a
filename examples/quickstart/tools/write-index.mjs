// Exports every module in src/ from one file.
import { readdirSync, writeFileSync } from "node:fs";

const modules = readdirSync("src").filter((file) => file !== "index.mjs");
writeFileSync("src/index.mjs", modules.map((file) => `export * from "./${file}";\n`).join(""));
