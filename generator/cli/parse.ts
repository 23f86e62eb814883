import { existsSync } from "node:fs";
import yargs, { type Options } from "yargs";
import { didYouMean } from "../../templates/model/suggest.ts";
import { COMMANDS, type Command, commandNamed } from "./commands.ts";
import {
  camelCase,
  FLAGS,
  type FlagName,
  type Given,
  HEADERS_VARIABLE,
  Misuse,
  optionFor,
  PLAN_FLAGS,
} from "./flags.ts";
import { synopsis } from "./help.ts";

const AS_TYPED = {
  "parse-numbers": false,
  "parse-positional-numbers": false,
  "dot-notation": false,
  "boolean-negation": false,
};

/** Throws a `Misuse`. */
export function parse(line: string[]): { command: Command; given: Given } {
  // yargs would drop what follows `--`, and make a boolean of `-`.
  const dash = line.find((word) => /^--?$/.test(word));
  if (dash) throw new Misuse(`Unknown argument: ${dash}. SPEC is a file or URL, and an argument is key=value.`);
  const at = line.findIndex((word, at) => !word.startsWith("-") && !takesValue(line[at - 1]));
  const named = commandNamed(line[at]);
  if (!named) refuseSlip(line[at]);
  const command: Command = named ?? COMMANDS.from;
  const flags = [...Object.keys(PLAN_FLAGS), ...command.flags] as FlagName[];
  const required = [...command.usage.matchAll(/<(\w+)>/g)].map(([, name]) => name as string);
  // All is optional to yargs, and nothing unknown, so that the complaints are our own.
  const parsed = yargs()
    .locale("en")
    .parserConfiguration(AS_TYPED)
    .help(false)
    .version(false)
    .command(command.usage.replace(/^\w+/, "$$0").replace(/<(.*?)>/g, "[$1]"), false)
    .options(Object.fromEntries(flags.map((flag) => [flag, optionOf(flag)])))
    .fail((message) => {
      throw new Misuse(message);
    })
    .parseSync(named ? line.toSpliced(at, 1) : line);
  const known = ["_", "$0", ...(command.usage.match(/(?<=[<[])\w+/g) ?? []), ...flags, ...flags.map(camelCase)];
  const unknown = Object.keys(parsed).find((key) => !known.includes(key)) ?? parsed._[0];
  if (unknown !== undefined) throw new Misuse(unknownArgument(String(unknown).replace(/^(headers?)\s.*/s, "$1 …")));
  if (required.some((name) => parsed[name] === undefined))
    throw new Misuse(`Something is missing: ${synopsis(command)}`);
  const given = parsed as unknown as Given;
  for (const flag of flags) Object.assign(given, { [optionFor(flag)]: parsed[flag] });
  const more = (parsed.more ?? []) as string[];
  if (more.length > 0) given.spec = [given.spec, more].flat();
  given.headers ??= process.env[HEADERS_VARIABLE]?.split(/\r?\n/).filter(Boolean);
  // A server that runs in this process has no use for them, and nor have the commands that it starts.
  delete process.env[HEADERS_VARIABLE];
  if (given.host !== undefined && given.http === undefined) throw new Misuse("--host needs --http.");
  if (given.json && given.markdown) throw new Misuse("Choose either --json or --markdown.");
  return { command, given };
}

/** An unknown flag is taken to, so that the flag is blamed and not its value. */
const takesValue = (word = ""): boolean =>
  /^-[^=]*$/.test(word) && !Object.entries(FLAGS).some(([name, { value }]) => !value && word === `--${name}`);

/** A line may begin with its SPEC, but a plain word that names no file was meant as a command. */
function refuseSlip(first?: string): void {
  if (first === undefined || /[./\\]/.test(first) || existsSync(first)) return;
  throw new Misuse(`There is no command or file named ${first}.${didYouMean(first, Object.keys(COMMANDS))}`);
}

function optionOf(name: FlagName): Options {
  const { value, repeatable, read = (text: string) => text } = FLAGS[name];
  if (value === undefined) return { type: "boolean" };
  const flag = `--${name}`;
  return {
    type: "string",
    coerce(given: string | string[]) {
      const texts = [given].flat();
      if (texts.includes("") && !value.startsWith("[")) throw new Misuse(`${flag} needs a value.`);
      if (texts.length > 1 && !repeatable) throw new Misuse(`${flag} can be given only once.`);
      return repeatable ? texts : read(String(given), flag);
    },
  };
}

function unknownArgument(unknown: string): string {
  const owners = Object.entries<Command>(COMMANDS).filter(([, { flags }]) => flags.includes(unknown as FlagName));
  if (owners.length > 0) return `--${unknown} applies only to: ${owners.map(([name]) => name).join(", ")}.`;
  const flags = [...Object.keys(FLAGS), "help", "version"].map((name) => `--${name}`);
  return `Unknown argument: ${unknown}.${didYouMean(unknown, flags)}`;
}
