import { existsSync } from "node:fs";
import yargs, { type Argv } from "yargs";

import { didYouMean } from "../../templates/runtime/suggest.ts";
import { VERSION } from "../package.ts";
import { COMMANDS, type Command, POSITIONALS } from "./commands.ts";
import { FLAGS, type FlagName, type Given, Misuse, PLAN_FLAGS } from "./flags.ts";

// Documented by yargs, but missing from its type declarations.
type UsageConfiguration = { usageConfiguration(settings: { "hide-types": boolean }): Argv };

const OVERVIEW = `mcp-gen turns an OpenAPI document into an MCP server that spends few tokens.
Without a command, it runs from. mcp-gen COMMAND --help tells of one command.
Exit codes: 0 done, 1 refused or stale, 2 wrong usage.`;

// As plain lines: yargs's own two columns would break a long command in the middle.
const examplesText = (examples: Command["examples"]): string =>
  `Examples:\n${examples.map(([example, meaning]) => `# ${meaning}\nmcp-gen ${example}`).join("\n\n")}`;

/** Undefined when the line asked for help or the version, which yargs has then printed. */
export function parse(line: string[]): { command: Command; given: Given } | undefined {
  const words = withCommand(line);
  const commands = Object.values<Command>(COMMANDS);
  let chosen: ReturnType<typeof parse>;
  const parser = (yargs() as Argv & UsageConfiguration)
    .usageConfiguration({ "hide-types": true })
    .scriptName("mcp-gen")
    .locale("en")
    .usage(OVERVIEW)
    .options(PLAN_FLAGS)
    .epilogue(examplesText(commands.flatMap(({ examples }) => examples.slice(0, 1))))
    .parserConfiguration({
      "parse-numbers": false,
      "parse-positional-numbers": false,
      "dot-notation": false,
      "boolean-negation": false,
    })
    .version(VERSION)
    .alias("help", "h")
    .wrap(Math.min(120, process.stdout.columns || 120))
    .strict()
    .exitProcess(false)
    .fail((message) => {
      throw new Misuse(explain(message, new Map(Object.entries(COMMANDS)).get(words[0] ?? "")));
    });
  for (const command of commands) {
    parser.command(
      command.usage,
      command.summary,
      (own) => declare(own, command),
      (given) => {
        chosen = { command, given: given as unknown as Given };
      },
    );
  }
  parser.parseSync(words);
  return chosen;
}

function declare(parser: Argv, { usage, flags, examples }: Command): Argv {
  for (const [name, describe] of Object.entries(POSITIONALS))
    if (usage.includes(name)) parser.positional(name, { type: "string", describe });
  return parser.options(Object.fromEntries(flags.map((name) => [name, FLAGS[name]]))).epilogue(examplesText(examples));
}

/** A line without a command means `from`, unless its first word can only be a slip. */
function withCommand(line: string[]): string[] {
  const names = Object.keys(COMMANDS);
  const [first = "-"] = line;
  if (names.includes(first) || ["help", "--help", "-h"].includes(first)) return line;
  if (/^-|[./\\]/.test(first) || existsSync(first)) return ["from", ...line];
  throw new Misuse(`There is no command or file named ${first}.${didYouMean(first, names)}`);
}

/** yargs's complaints, in plainer words and with a suggestion. */
function explain(message: string, command?: Command): string {
  const bare = /^Not enough arguments following: (.*)/.exec(message);
  if (bare) return `--${bare[1]} needs a value.`;
  const implied = /(\S+) -> (\S+)/.exec(message);
  if (implied) return `--${implied[1]} needs --${implied[2]}.`;
  if (message.startsWith("Not enough non-option")) return `Something is missing: mcp-gen ${command?.usage}`;
  const unknown = /^Unknown arguments?: ([^,]*)/.exec(message)?.[1];
  if (unknown === undefined) return message;
  const owners = Object.entries<Command>(COMMANDS).filter(([, { flags }]) => flags.includes(unknown as FlagName));
  if (owners.length > 0) return `--${unknown} applies only to: ${owners.map(([name]) => name).join(", ")}.`;
  return `Unknown argument: ${unknown}.${didYouMean(
    unknown,
    Object.keys(FLAGS).map((name) => `--${name}`),
  )}`;
}
