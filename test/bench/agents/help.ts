import assert from "node:assert/strict";
import type { Conversation } from "../task.ts";

/** The names that a model must know to write a value. A key that is no identifier, such as an SKU, is data. */
function namesIn(value: unknown): string[] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, member]) => [
    ...(/^[a-z]\w*$/.test(key) ? [key] : []),
    ...namesIn(member),
  ]);
}

const hasWord = (text: string, word: string): boolean => new RegExp(`\\b${word}\\b`).test(text);

/** Whether `text` has a signature that begins with `start` and names every input, nested ones too. */
export function showsCall(text: string, start: string, inputs: object): boolean {
  const signatures = text.match(new RegExp(`(?<!\\w)${start}\\(\\S*`, "g")) ?? [];
  return signatures.some((signature) => namesIn(inputs).every((name) => hasWord(signature.replace(start, ""), name)));
}

/**
 * Pays for help until a call is known: nothing if the definitions or an earlier search show it; then a search;
 * then the tool's listing, if the action's name is still unseen; then the action's own page.
 */
export async function learnCall({ definition, action, inputs, words }, { call, results }: Conversation): Promise<void> {
  const { name: tool, description, inputSchema } = definition;
  const isFound = (): boolean => results.some((result) => showsCall(result, `${tool} ${action}`, inputs));
  if (showsCall(description, action, inputs) || isFound()) return;

  const matches = await call(tool, { action: "help", params: { query: words } });
  if (isFound()) return;

  const isNamed = inputSchema.properties.action.enum || hasWord(description, action);
  if (!isNamed && !matches.includes(`${tool} ${action}(`)) {
    const listing = await call(tool, { action: "help" });
    assert.ok(hasWord(listing, action), `Help does not lead to ${tool} ${action}`);
    if (showsCall(listing, action, inputs)) return;
  }
  const page = await call(tool, { action: "help", params: { action } });
  for (const name of namesIn(inputs)) assert.ok(hasWord(page, name), `Help for ${action} does not show ${name}`);
}
