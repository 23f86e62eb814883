import type { Action, Input } from "../plan/action.ts";
import { inputsOf } from "../plan/inputs.ts";
import { resolve, type SchemaLookup } from "../plan/schema.ts";
import { shownName } from "./controls.ts";
import { literal, member, notation } from "./notation.ts";
import { byProminence, isPagingInput } from "./prominence.ts";

/** One input of a signature. With an empty `type`, only its name. */
export function inputText({ name, required, places }: Input, type: string): string {
  return `${member(literal(shownName(name)), required, type)}${places ? `(=${places.join("=")})` : ""}`;
}

/** The inputs that a signature may show, the most prominent first. */
export const signatureInputs = (action: Action, lookup: SchemaLookup): Input[] =>
  byProminence(inputsOf(action, lookup), action, lookup).filter((input) => !isPagingInput(input, action));

/** `create(title,labels?:[int],…)`: every required input, then as many others as fit in about `room` characters. */
export function signatureOf(name: string, action: Action, lookup: SchemaLookup, room = 600): string {
  const inputs = signatureInputs(action, lookup);
  const shown: string[] = [];
  let left = room;
  for (const [at, input] of inputs.entries()) {
    // A call cannot be made without the allowed values of a required input.
    const least = input.required && resolve(input.schema, lookup).enum ? 200 : 0;
    const share = Math.max(left / Math.min(inputs.length - at, 2), least);
    const text = inputText(input, notation(input.schema, lookup, share));
    if (!input.required && text.length > left && shown.length > 0) continue;
    shown.push(text);
    left -= text.length + 1;
  }
  return `${name}(${(shown.length < inputs.length ? [...shown, "…"] : shown).join(",")})`;
}
