import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { InputError } from "@aw/engine/input";
import type { Command } from "commander";
import * as z from "zod";
import type { PluginCommand } from "../../plugin.d.ts";
import { define, type Flags, PLUGIN_GROUP } from "../define.ts";
import { EXIT } from "../exit.ts";
import { oneLine, plain, print, printJson } from "../print/terminal.ts";
import { selfArgv } from "../process/self.ts";
import type { Package } from "./package.ts";
import { messageOf, parsed } from "./shape.ts";

const answerSchema = z.object({ json: z.unknown(), text: z.string(), exitCode: z.int().min(0).max(255).default(0) });

/** Throws if the parser would refuse the command's arguments or options. */
export function tryCommand(name: string, command: PluginCommand, program: Command): void {
  addCommand(name, command, { name }, program.createCommand());
}

export function addCommand(name: string, command: PluginCommand, from: Pick<Package, "name">, program: Command): void {
  const usage = `${name} ${command.arguments ?? ""}`.trim();
  const added = define(
    program,
    `${PLUGIN_GROUP} ${oneLine(from.name)}`,
    usage,
    oneLine(command.summary),
    async () => run,
  );
  for (const [flags, description] of Object.entries(command.options ?? {})) added.option(flags, oneLine(description));

  async function run(): Promise<number> {
    const options = added.opts<Flags & Record<string, unknown>>();
    try {
      const answer = parsed(answerSchema, await command.run({ args: added.processedArgs, options, aw }), "its answer");
      if (options.json) printJson(answer.json ?? null);
      else if (answer.text !== "") print(plain(answer.text).trimEnd());
      return answer.exitCode;
    } catch (error) {
      if (error instanceof InputError) throw error;
      const cause = messageOf(error);
      throw Object.assign(new Error(`"aw ${name}", of the plugin "${from.name}", failed: ${cause}`), {
        code: "PLUGIN_FAILED",
      });
    }
  }
}

async function aw<Json>(...args: string[]): Promise<{ exitCode: number; json: Json }> {
  const [node, ...self] = selfArgv();
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const child = spawn(node, [...self, ...args.toSpliced(end, 0, "--json")], { stdio: ["ignore", "pipe", "ignore"] });
  const [output, [exitCode]] = await Promise.all([text(child.stdout), once(child, "close")]);
  const json = JSON.parse(output);
  if (exitCode === EXIT.badInput) throw new InputError("REFUSED", json.error?.message ?? output);
  return { exitCode, json };
}
