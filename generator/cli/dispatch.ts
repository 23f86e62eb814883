import { diagnosticsOf, errorLines } from "./diagnostics.ts";
import { Misuse } from "./flags.ts";
import { parse } from "./parse.ts";
import { printAside, printJson } from "./terminal.ts";

/** Runs a command line, and resolves to its exit code. */
export async function dispatch(line: string[]): Promise<number> {
  try {
    const chosen = parse(line);
    return chosen ? await (await chosen.command.load()).run(chosen.given) : 0;
  } catch (error) {
    const errors = diagnosticsOf(error);
    const misused = error instanceof Misuse;
    if (line.includes("--json") && line[0] !== "serve") printJson({ errors });
    printAside([...errorLines(errors), ...(misused ? ["See mcp-gen --help."] : [])]);
    return misused ? 2 : 1;
  }
}
