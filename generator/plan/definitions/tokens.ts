import { countTokens as count } from "gpt-tokenizer/encoding/o200k_base";
import { define, type ToolDefinition } from "../../../templates/model/definitions/definitions.ts";
import { toolsOf } from "../../../templates/model/definitions/tools.ts";
import type { PlanIndex } from "../../../templates/model/plan/plan.ts";
import { sum } from "../../base/numbers.ts";

// A document may quote a special token such as `<|endoftext|>`. To a model it is ordinary text.
const AS_TEXT = { disallowedSpecial: new Set<string>() };

export const countTokens = (text: string): number => count(text, AS_TEXT);

interface DefinitionCount {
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
export function countDefinitions(index: PlanIndex, tokensOf = countTokens): DefinitionCount {
  // The tokenizer always breaks between `{"` and `name`. Cut there, the tools' counts add up to the array's exactly.
  const opening = '{"';
  const tools = toolsOf(index).map((tool, at, all) => {
    const text = JSON.stringify(asRead(define(tool, index))).slice(opening.length);
    const tokens = tokensOf(text + (at < all.length - 1 ? `,${opening}` : "]"));
    return {
      name: tool.name,
      actions: tool.actions.length,
      tokens: at === 0 ? tokensOf(`[${opening}`) + tokens : tokens,
    };
  });
  const instructions = tokensOf(index.instructions);
  return { total: instructions + sum(tools.map(({ tokens }) => tokens)), instructions, tools };
}
