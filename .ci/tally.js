// Prints the closing line from vitest's report. A skipped test counts as failed, and so does a step that broke early.
import { readFileSync } from "node:fs";

const [file, ...counts] = process.argv.slice(2);
const [status, samplePasses, sampleFailures] = counts.map(Number);
const { numTotalTests = 0, numPassedTests = 0, testResults = [] } = JSON.parse(readFileSync(file, "utf8") || "{}");

for (const { status, fullName } of testResults.flatMap(({ assertionResults }) => assertionResults)) {
  if (status !== "passed") console.log(`${status}: ${fullName}`);
}
const failed = Math.max(numTotalTests - numPassedTests, status) + sampleFailures;
console.log(`${numPassedTests + samplePasses} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
