import { readFileSync } from "node:fs";
import { GptEncoding } from "gpt-tokenizer/GptEncoding";
import { type ToolDefinition, toolDefinitions } from "../../../templates/model/definitions/definitions.ts";
import { toolsOf } from "../../../templates/model/definitions/tools.ts";
import type { PlanIndex } from "../../../templates/model/plan/plan.ts";
import { sum } from "../../base/numbers.ts";
import { TOKEN_TABLE } from "../../base/package.ts";

// A document may quote a special token such as `<|endoftext|>`. To a model it is ordinary text.
const AS_TEXT = { disallowedSpecial: new Set<string>() };

let encoding: GptEncoding | undefined;

export function countTokens(text: string): number {
  encoding ??= GptEncoding.getEncodingApi("o200k_base", () => JSON.parse(readFileSync(TOKEN_TABLE, "utf8")));
  return encoding.countTokens(text, AS_TEXT);
}

/** Counts minified JSON texts that repeat each other. The tokenizer always breaks between `,"` and a letter. */
export function jsonCounter(): (json: string) => number {
  const counts = new Map<string, number>();
  function count(piece: string): number {
    const tokens = counts.get(piece) ?? countTokens(piece);
    counts.set(piece, tokens);
    return tokens;
  }
  return (json) => sum(json.split(/(?<=[,{]")(?=[a-z])/).map(count));
}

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
  const served = new Map<string, number>();
  for (const { name, actions } of toolsOf(index)) served.set(name, (served.get(name) ?? 0) + actions.length);
  const opening = '{"';
  const tools = toolDefinitions(index).map((tool, at, all) => {
    const text = JSON.stringify(asRead(tool)).slice(opening.length);
    const tokens = tokensOf(text + (at < all.length - 1 ? `,${opening}` : "]"));
    return {
      name: tool.name,
      actions: served.get(tool.name) ?? 0,
      tokens: at === 0 ? tokensOf(`[${opening}`) + tokens : tokens,
    };
  });
  const instructions = tokensOf(index.instructions);
  return { total: instructions + sum(tools.map(({ tokens }) => tokens)), instructions, tools };
}
