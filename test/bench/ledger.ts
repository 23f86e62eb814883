import { ResultSchema } from "@modelcontextprotocol/sdk/types.js";
import { asRead, countTokens } from "../../generator/plan/definitions/tokens.ts";

export interface Turn {
  call: string;
  result: string;
}

/** The list as it was sent. The client's own listTools drops unknown members, and refuses one peer's whole list. */
export const listTools = (client) => client.request({ method: "tools/list" }, ResultSchema);

/** What a client is sent before any call: the part that a model reads, and all of it. Both count the instructions. */
export async function definitionsOf(client): Promise<{ read: number; whole: number }> {
  const { tools } = await listTools(client);
  const instructions = countTokens(client.getInstructions() ?? "");
  return {
    read: countTokens(JSON.stringify(tools.map(asRead))) + instructions,
    whole: countTokens(JSON.stringify(tools)) + instructions,
  };
}

/** Handles and the loopback port are all that differs between two runs. */
const steady = (text: string): string =>
  text.replace(/"([ckuf])\d{6}"/g, '"$1123456"').replace(/(127\.0\.0\.1):\d+/g, "$1:12345");

export const turnTokens = ({ call, result }: Turn): number => countTokens(steady(call)) + countTokens(steady(result));

/** Every turn reads the definitions and all earlier calls and results, and one last turn answers. */
export const totalInput = (definitions: number, turns: number[]): number =>
  turns.reduce((sum, tokens, at) => sum + tokens * (turns.length - at), definitions * (turns.length + 1));
