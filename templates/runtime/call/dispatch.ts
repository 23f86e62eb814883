import { signatureOf } from "../../model/definitions/signature.ts";
import type { Tool } from "../../model/definitions/tools.ts";
import { type JsonObject, own, toText } from "../../model/json.ts";
import type { PlanIndex } from "../../model/plan/plan.ts";
import { Refusal } from "../../model/refusal.ts";
import { didYouMean, nearest } from "../../model/suggest.ts";
import { clip } from "../../model/words.ts";
import type { Entry } from "../catalog/catalog.ts";
import { help, matches } from "../catalog/help.ts";
import type { Caller } from "../contract/caller.ts";
import { type Result, textResult } from "../contract/result.ts";
import type { Handles } from "../handles/handles.ts";
import type { Services, Trace } from "./call.ts";
import { WrongCall } from "./conform.ts";
import { perform } from "./perform.ts";
import { splitArguments, withoutFillers } from "./split-arguments.ts";

type Visit = Services & { whole: PlanIndex; caller: Caller; handles: Handles; trace: Trace };

/** Finds the action that a tool call means, and does what its controls ask. */
export async function dispatch(visit: Visit, toolName: string, sent: JsonObject): Promise<Result> {
  const { catalog, definitions, trace } = visit;
  const tool = catalog.tools.get(toolName);
  if (!tool) throw new Refusal(`No tool ${clip(toolName, 60)}.${didYouMean(toolName, catalog.tools.keys())}`);
  const args = withoutFillers(sent, Object.keys(definitions.get(toolName)?.inputSchema.properties ?? {}));
  const flat = visit.whole.layout === "flat";
  const { action, ...others } = args;
  const name = flat ? (tool.actions[0] as string) : toText(action ?? "");
  if (name === "help") {
    trace.action = `${tool.domain}.help`;
    return textResult(await help(tool, splitArguments(others, () => false)[1], catalog));
  }
  const entry = catalog.find(`${tool.domain}.${name}`);
  if (entry?.tool !== tool.name) throw new Refusal(await whyNot(visit, tool, name));
  trace.action = entry.key;
  try {
    return await perform({ ...visit, entry }, flat ? args : others, flat);
  } catch (error) {
    if (!(error instanceof WrongCall)) throw error;
    throw new Refusal(`${error.message} Not sent.\n${signatureOf(name, entry.action, catalog.lookup)}`);
  }
}

async function whyNot({ catalog, whole }: Visit, tool: Tool, name: string): Promise<string> {
  const signature = (entry: Entry): string => `${entry.tool} ${signatureOf(entry.name, entry.action, catalog.lookup)}`;
  const elsewhere = catalog.find(`${tool.domain}.${name}`);
  if (elsewhere) return `That action is in another tool:\n${signature(elsewhere)}`;
  if (own(whole.domains[tool.domain]?.actions, name))
    return `This server's settings do not permit ${tool.domain}.${name}.`;
  if (name === "") return `Missing action. One of: ${clip(["help", ...tool.actions].join(" "), 600)}`;
  const slip = catalog.find(`${tool.domain}.${nearest(name, tool.actions)}`);
  const likely = await matches(`${name} ${tool.domain}`, 3, catalog);
  const lines = [...(slip && !likely.includes(`${slip.tool} ${slip.name}(`) ? [signature(slip)] : []), likely];
  return `No action ${clip(name, 60)}. ${lines.join("") ? "Did you mean:" : "Try help."}\n${lines.join("\n")}`.trim();
}
