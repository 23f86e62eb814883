import { own, writeJson } from "../json.ts";
import type { Declaration, DomainEntry, PlanIndex, Teaching } from "../plan/plan.ts";
import { CONTROLS, isControl } from "./controls.ts";
import { type Tool, toolsOf } from "./tools.ts";

export interface ToolDefinition {
  name: string;
  title: string;
  description: string;
  inputSchema: { type: "object"; properties: Record<string, Declaration>; required?: string[] };
  annotations: { readOnlyHint: boolean; destructiveHint: boolean; openWorldHint: boolean };
}

// A free-form object: without `additionalProperties`, some clients would empty it.
export const ANY_OBJECT: Declaration = { type: "object", additionalProperties: true };

export const toolDefinitions = (index: PlanIndex): ToolDefinition[] =>
  toolsOf(index).map((tool) => define(tool, index));

export function define(tool: Tool, index: PlanIndex): ToolDefinition {
  const entry = index.domains[tool.domain] as DomainEntry;
  const taught = tool.actions.flatMap((action) => own(entry.taught, action) ?? []);
  const risks = tool.actions.map((action) => entry.actions[action]);
  const flat = index.layout === "flat";
  const texts = taught.map(({ text }) => text).join(" ");
  const action: Declaration = index.enumerated
    ? { type: "string", enum: [...tool.actions, "help"] }
    : { type: "string" };
  const required = flat ? taught[0]?.required : ["action"];
  return {
    name: tool.name,
    title: titleOf(tool.name),
    description: flat ? texts : [entry.description, texts].filter(Boolean).join(". ") || titleOf(tool.domain),
    inputSchema: {
      type: "object",
      properties: {
        ...(flat ? {} : { action }),
        ...mergeProperties(taught),
        ...declareControls(["detail_level", ...(flat ? [] : (entry.controls ?? []))]),
        params: ANY_OBJECT,
      },
      ...(required?.length ? { required } : {}),
    },
    annotations: {
      readOnlyHint: risks.every((risk) => risk === "read"),
      destructiveHint: risks.includes("destructive"),
      openWorldHint: true,
    },
  };
}

const titleOf = (name: string): string => name.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());

export function declareControls(names: string[]): Record<string, Declaration> {
  const entries = names.filter(isControl).map((name) => {
    const { minimum: _, ...schema } = CONTROLS[name];
    return [name, schema.type === "object" ? ANY_OBJECT : schema];
  });
  return Object.fromEntries(entries);
}

function mergeProperties(taught: Teaching[]): Record<string, Declaration> {
  const merged = new Map<string, Declaration>();
  for (const { properties } of taught)
    for (const [name, schema] of Object.entries(properties))
      merged.set(name, widen(merged.get(name) ?? schema, schema));
  return Object.fromEntries(merged);
}

// Actions may disagree on a name. A string can spell any value, and each action decodes its own.
function widen(a: Declaration, b: Declaration): Declaration {
  if (a === b || writeJson(a) === writeJson(b)) return a;
  if (a.enum && b.enum) return { type: "string", enum: [...new Set([...a.enum, ...b.enum])] };
  if (a.items && b.items) return { type: "array", items: widen(a.items, b.items) };
  return { type: "string" };
}
