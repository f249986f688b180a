import { expect, test } from "vitest";
import { buildProgram } from "../src/program.ts";

const helpOf = (program, name) => program.commands.find((command) => command.name() === name).helpInformation();

test("a command has the same options when it is the one that is run as in the whole program", () => {
  const whole = buildProgram();
  for (const name of whole.commands.map((command) => command.name()))
    expect(helpOf(buildProgram(name), name), name).toBe(helpOf(whole, name));
});
