import type { Command } from "commander";
import { define, family } from "../define.ts";
import { price, repeated, wholeNumber } from "./values.ts";

export function providers(program: Command): void {
  const provider = family(program, "provider", "add, list, test or remove model services");
  const load = () => import("../commands/provider.ts");
  define(provider, "Commands", "add <name>", "add a provider, and an agent of its name", async () => (await load()).add)
    .option("--preset <name>", "a well-known service (default: the one called <name>)")
    .option("--base-url <url>", "its address")
    .option("--protocol <name>", "anthropic, openai-chat or openai-responses")
    .option("--models-endpoint <url>", "where it lists its models")
    .option("--model <name>", "its default model")
    .option("--strong-model <name>", 'the model that "strong" means')
    .option("--fast-model <name>", 'the model that "fast" means')
    .option("--effort <level>", "low, medium, high, xhigh or max")
    .option("--key-stdin", "read keys from stdin, one a line, and store them in aw's state")
    .option("--key-file <file>", "the key is in this file (repeatable)", repeated)
    .option("--key-env <variable>", "the key is in this variable (repeatable)", repeated)
    .option("--key-command <command>", "this command prints the key (repeatable)", repeated)
    .option("--secret-backend <name>", "pass, 1password, vault or keyring")
    .option("--secret-ref <reference>", "where that backend has the key (repeatable)", repeated)
    .option("--keyless", "it needs no key")
    .option("--rotation <kind>", "off, round_robin (default with several keys) or random")
    .option("--input-price <dollars>", "for a million input tokens", price)
    .option("--output-price <dollars>", "for a million output tokens", price)
    .option("-j, --concurrency <n>", "how many tasks may use it at once", wholeNumber)
    .option("--default", "make it the default")
    .option("--replace", "replace a provider of that name");
  define(provider, "Commands", "list", "show the providers", async () => (await load()).list);
  define(provider, "Commands", "test [name]", "try its address and key, at no cost", async () => (await load()).test);
  define(provider, "Commands", "default <name>", "choose the default", async () => (await load()).setDefault);
  define(
    provider,
    "Commands",
    "import <file>",
    "add those of a cc-fleet providers.toml",
    async () => (await load()).importFile,
  );
  define(provider, "Commands", "rm <name>", "remove a provider", async () => (await load()).rm).alias("remove");
}
