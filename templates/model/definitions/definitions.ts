import { own } from "../json.ts";
import type { Risk } from "../plan/action.ts";
import type { Declaration, DomainEntry, PlanIndex } from "../plan/plan.ts";
import { CONTROLS, isControl } from "./controls.ts";
import { programToolsOf, type Tool, toolsOf } from "./tools.ts";

export interface ToolDefinition {
  name: string;
  title: string;
  description: string;
  inputSchema: { type: "object"; properties: Record<string, Declaration>; required?: string[] };
  annotations: { readOnlyHint: boolean; destructiveHint: boolean; openWorldHint: boolean };
}

// A free-form object: without `additionalProperties`, some clients would empty it.
export const ANY_OBJECT: Declaration = { type: "object", additionalProperties: true };
const TEXT: Declaration = { type: "string" };

/** What a client lists. The model reads all of it on every turn. */
export function toolDefinitions(index: PlanIndex): ToolDefinition[] {
  const tools = index.layout === "code" ? [] : toolsOf(index);
  return [...tools.map((tool, at) => defineTool(tool, index, at === 0)), ...definePrograms(index)];
}

const titleOf = (name: string): string => name.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());

function definition(
  name: string,
  description: string,
  inputs: Omit<ToolDefinition["inputSchema"], "type">,
  risks: (Risk | undefined)[],
): ToolDefinition {
  const readOnlyHint = risks.every((risk) => risk === "read");
  // By the specification a tool is destructive unless it only adds, and no document proves that of a write.
  const annotations = { readOnlyHint, destructiveHint: !readOnlyHint, openWorldHint: true };
  return { name, title: titleOf(name), description, inputSchema: { type: "object", ...inputs }, annotations };
}

function defineTool({ name, domain, actions }: Tool, index: PlanIndex, isFirst: boolean): ToolDefinition {
  const entry = index.domains[domain] as DomainEntry;
  const taught = actions.flatMap((action) => own(entry.taught, action) ?? []);
  const risks = actions.map((action) => entry.actions[action]);
  const texts = taught.map(({ text }) => text).join(" ");
  if (index.layout === "flat") {
    const { properties: declared, required } = taught[0] ?? {};
    const properties = { ...declareControls(["detail_level"]), ...declared, params: ANY_OBJECT };
    return definition(name, texts, { properties, ...(required?.length ? { required } : {}) }, risks);
  }
  const action: Declaration = index.enumerated ? { type: "string", enum: [...actions, "help"] } : TEXT;
  const description = [entry.description, texts, isFirst && index.guide].filter(Boolean).join(". ") || titleOf(domain);
  return definition(name, description, { properties: { action, params: ANY_OBJECT } }, risks);
}

function definePrograms(index: PlanIndex): ToolDefinition[] {
  const [run, query] = programToolsOf(index);
  if (!run) return [];
  const risks = Object.values(index.domains).flatMap(({ actions }) => Object.values(actions));
  const description =
    index.layout === "code"
      ? `JS: read and write in one call, without looking first. await api("GET /path",{inputs}) gives JSON, all pages. Only if you don't know this API: help("words",…)${index.guide ? `. ${index.guide}` : ""}`
      : `JS, to do several steps in one call. await api("${exampleAction(index)}",{inputs}) gives JSON, a list as a whole array`;
  // A client may strip what is not declared, and a program without its handle would write a second time.
  const properties = { code: TEXT, cursor: TEXT, confirm: TEXT };
  return [
    definition(run, description, { properties }, risks),
    ...(query ? [definition(query, "Same, read-only", { properties: { code: TEXT } }, [])] : []),
  ];
}

/** A real name shows how a tool's name and an action make one. */
function exampleAction(index: PlanIndex): string {
  const names = toolsOf(index).flatMap(({ domain, actions }) =>
    actions
      .filter((action) => index.domains[domain]?.actions[action] === "read")
      .map((action) => `${domain}.${action}`),
  );
  return names.sort((a, b) => a.length - b.length)[0] ?? "domain.action";
}

export function declareControls(names: string[]): Record<string, Declaration> {
  const entries = names.filter(isControl).map((name) => {
    const { minimum: _, ...schema } = CONTROLS[name];
    return [name, schema.type === "object" ? ANY_OBJECT : schema];
  });
  return Object.fromEntries(entries);
}
