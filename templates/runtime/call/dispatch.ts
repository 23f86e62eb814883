import { signatureOf } from "../../model/definitions/signature.ts";
import type { Tool } from "../../model/definitions/tools.ts";
import { type JsonObject, own, toText } from "../../model/json.ts";
import { Refusal } from "../../model/refusal.ts";
import { didYouMean, nearest } from "../../model/suggest.ts";
import { clip } from "../../model/words.ts";
import type { Entry } from "../catalog/catalog.ts";
import { help, matches } from "../catalog/help.ts";
import { type Result, textResult } from "../contract/result.ts";
import type { Visit } from "./call.ts";
import { WrongCall } from "./conform.ts";
import { perform } from "./perform.ts";
import { splitArguments, withoutFillers } from "./split-arguments.ts";

/** Finds the action that a tool call means, and does what its controls ask. */
export async function dispatch(visit: Visit, toolName: string, sent: JsonObject): Promise<Result> {
  const { catalog, definitions, trace } = visit;
  // No client lists such a name. It is how the command line calls an action in any layout.
  const direct = catalog.find(toolName);
  if (direct) return callAction(visit, direct, sent, false);
  const tool = catalog.tools.get(toolName);
  if (!tool)
    throw new Refusal(
      `No tool ${clip(toolName, 60)}.${didYouMean(toolName, [...definitions.keys(), ...catalog.entries().map(({ key }) => key)])}`,
    );
  const args = withoutFillers(sent, Object.keys(definitions.get(toolName)?.inputSchema.properties ?? {}));
  const flat = visit.plan.index.layout === "flat";
  const { action, ...others } = args;
  const name = flat ? (tool.actions[0] as string) : toText(action ?? "");
  if (name === "help") {
    trace.action = `${tool.domain}.help`;
    return textResult(await help(tool, splitArguments(others, () => false)[1], catalog));
  }
  const entry = catalog.find(`${tool.domain}.${name}`);
  if (entry?.tool !== tool.name) throw new Refusal(await whyNot(visit, tool, name));
  return callAction(visit, entry, flat ? args : others, flat);
}

async function callAction(visit: Visit, entry: Entry, args: JsonObject, flat: boolean): Promise<Result> {
  const { lookup, commonInputs } = visit.catalog;
  visit.trace.action = entry.key;
  try {
    return await perform({ ...visit, entry }, args, flat);
  } catch (error) {
    if (!(error instanceof WrongCall)) throw error;
    throw new Refusal(
      `${error.message} Not sent.\n${signatureOf(entry.name, entry.action, lookup, undefined, commonInputs)}`,
    );
  }
}

async function whyNot({ catalog, plan }: Visit, tool: Tool, name: string): Promise<string> {
  const signature = (entry: Entry): string => `${entry.tool} ${signatureOf(entry.name, entry.action, catalog.lookup)}`;
  const elsewhere = catalog.find(`${tool.domain}.${name}`);
  if (elsewhere) return `That action is in another tool:\n${signature(elsewhere)}`;
  if (own(plan.index.domains[tool.domain]?.actions, name))
    return `This server's settings do not permit ${tool.domain}.${name}.`;
  if (name === "") return `Missing action. One of: ${clip(["help", ...tool.actions].join(" "), 600)}`;
  const slip = catalog.find(`${tool.domain}.${nearest(name, tool.actions)}`);
  const likely = await matches(`${name} ${tool.domain}`, 3, catalog);
  const lines = [...(slip && !likely.includes(`${slip.tool} ${slip.name}(`) ? [signature(slip)] : []), likely];
  return `No action ${clip(name, 60)}. ${lines.join("") ? "Did you mean:" : "Try help."}\n${lines.join("\n")}`.trim();
}
