import { VERSION } from "../base/package.ts";
import { diagnosticsOf, errorLines } from "./diagnostics.ts";
import { Misuse } from "./flags.ts";
import { helpLines } from "./help.ts";
import { print, printAside, printJson } from "./terminal.ts";

/** Runs a command line, and resolves to its exit code. */
export async function dispatch(line: string[]): Promise<number> {
  const [first, second] = line;
  const wantsHelp = first === "help" || line.includes("--help") || line.includes("-h");
  if (wantsHelp || line.includes("--version")) {
    print(wantsHelp ? helpLines(first === "help" ? second : first) : [VERSION]);
    return 0;
  }
  try {
    const { command, given } = (await import("./parse.ts")).parse(line);
    return await (await command.load()).run(given);
  } catch (error) {
    const errors = diagnosticsOf(error);
    const misused = error instanceof Misuse;
    if (line.includes("--json") && first !== "serve") printJson({ errors });
    printAside([...errorLines(errors), ...(misused ? ["See mcp-gen --help."] : [])]);
    return misused ? 2 : 1;
  }
}
