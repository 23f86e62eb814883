import { toolDefinitions } from "../../templates/model/definitions/definitions.ts";
import type { DomainEntry, PlanIndex } from "../../templates/model/plan/plan.ts";
import { countDefinitions, countTokens } from "../plan/definitions/tokens.ts";

export const PARTS = ["names", "enums", "signatures", "arguments"] as const;

/** `names` is what a tool costs before it says anything of its actions: its name, purpose and schema's frame. */
export interface ToolCost extends Record<(typeof PARTS)[number], number> {
  name: string;
  actions: number;
  /** As a model reads it: the sum of the parts. */
  tokens: number;
  /** As `tools/list` carries it, with title and hints. */
  listed: number;
}

export interface DefinitionCosts {
  tools: ToolCost[];
  instructions: number;
  tokens: number;
  listed: number;
}

/** A part costs what the definitions lose without it, so the parts always add up. */
export function measureDefinitions(index: PlanIndex): DefinitionCosts {
  const { total, instructions, tools } = countDefinitions(index);
  const definitions = toolDefinitions(index);
  const untaught = teaching(index, () => ({}));
  // Only the flat layout declares arguments.
  const undeclared = teaching(index, (taught) =>
    Object.fromEntries(Object.entries(taught).map(([name, { text }]) => [name, { text }])),
  );
  const stages = [{ ...untaught, enumerated: false }, untaught, undeclared].map(
    (stage) => countDefinitions(stage).tools,
  );
  return {
    tools: tools.map((tool, at) => {
      const [bare = 0, named = 0, signed = 0] = stages.map((stage) => stage[at]?.tokens);
      const parts = { names: bare, enums: named - bare, signatures: signed - named, arguments: tool.tokens - signed };
      return { ...tool, ...parts, listed: countTokens(JSON.stringify(definitions[at])) };
    }),
    instructions,
    tokens: total,
    listed: countTokens(JSON.stringify(definitions)) + instructions,
  };
}

function teaching(index: PlanIndex, change: (taught: DomainEntry["taught"]) => DomainEntry["taught"]): PlanIndex {
  const domains = Object.entries(index.domains).map(([name, entry]) => [
    name,
    { ...entry, taught: change(entry.taught) },
  ]);
  return { ...index, domains: Object.fromEntries(domains) };
}
