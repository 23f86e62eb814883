import { COMMANDS, type Command, commandNamed } from "./commands.ts";
import { FLAGS, type FlagName, PLAN_FLAGS } from "./flags.ts";
import { type Line, styled } from "./terminal.ts";

const SPEC = "SPEC is an OpenAPI document's file or URL, or an annotation file. Several documents make one server.";

/** Made here from the tables that yargs parses by, because loading yargs and its layout takes longer than Node's start. */
export function helpLines(name?: string): Line[] {
  const command = commandNamed(name);
  const commands = command ? [command] : Object.values<Command>(COMMANDS);
  const flags = new Set([
    ...Object.keys(command?.ownHelp ? {} : PLAN_FLAGS),
    ...commands.flatMap(({ flags }) => flags),
  ] as FlagName[]);
  const examples = commands.flatMap(({ examples }) => (command ? examples : examples.slice(0, 1)));
  const options = [...flags].map((flag): [string, string] => [
    `--${flag} ${FLAGS[flag].value ?? ""}`,
    FLAGS[flag].about,
  ]);
  return [
    ...(command ? [] : ["mcp-gen turns an OpenAPI document into an MCP server that spends few tokens.", ""]),
    ...section(
      "Usage",
      commands.map((each) => [synopsis(each), each.summary]),
    ),
    command
      ? (command.ownHelp ?? SPEC)
      : `${SPEC}\nWithout a command, from is meant. Without SPEC, every specs/*.mcp.yaml.`,
    "",
    ...section("Options", [
      ...options,
      ["--help", "Show help, also for one command"],
      ["--version", "Show the version"],
    ]),
    styled("bold", "Examples:"),
    ...examples.flatMap(([example, meaning]) => [styled("dim", `  # ${meaning}`), `  mcp-gen ${example}`]),
    "",
    "Exit codes: 0 done, 1 refused or stale, 2 wrong usage.",
  ];
}

export const synopsis = ({ usage, shown }: Command): string =>
  `mcp-gen ${shown ?? usage.replace(" [more..]", "").replace(/<spec>|spec/, "SPEC…")}`;

function section(title: string, rows: [string, string][]): Line[] {
  const width = Math.max(...rows.map(([name]) => name.length)) + 2;
  return [
    styled("bold", `${title}:`),
    ...rows.map(([name, about]) => ["  ", styled("cyan", name.padEnd(width)), about]),
    "",
  ];
}
