import { countTokens as count } from "gpt-tokenizer/encoding/o200k_base";
import { define, type ToolDefinition } from "../../templates/runtime/catalog/definitions.ts";
import { toolsOf } from "../../templates/runtime/catalog/tools.ts";
import type { PlanIndex } from "../../templates/runtime/plan/plan.ts";

// A document may quote a special token such as `<|endoftext|>`. To a model it is ordinary text.
const AS_TEXT = { disallowedSpecial: new Set<string>() };

export const countTokens = (text: string): number => count(text, AS_TEXT);

export interface DefinitionCount {
  total: number;
  instructions: number;
  tools: { name: string; actions: number; tokens: number }[];
}

/** The part of a definition that a model reads. */
export const asRead = ({
  name,
  description,
  inputSchema,
}: Pick<ToolDefinition, "name" | "description" | "inputSchema">) => ({
  name,
  description,
  inputSchema,
});

/** The minified array of definitions, plus the instructions. */
export function countDefinitions(index: PlanIndex): DefinitionCount {
  const tools = toolsOf(index).map((tool) => ({ tool, read: asRead(define(tool, index)) }));
  const instructions = countTokens(index.instructions);
  return {
    total: countTokens(JSON.stringify(tools.map(({ read }) => read))) + instructions,
    instructions,
    // On demand: nobody asks for it tool by tool in the flat layout, where it would double the work.
    get tools() {
      return tools.map(({ tool, read }) => ({
        name: tool.name,
        actions: tool.actions.length,
        tokens: countTokens(JSON.stringify(read)),
      }));
    },
  };
}
