import type { Action, Input } from "../plan/action.ts";
import { inputsOf } from "../plan/inputs.ts";
import { resolve, type SchemaLookup } from "../plan/schema.ts";
import { literal, member, notation } from "./notation.ts";
import { byProminence, isPagingInput } from "./prominence.ts";

/** One input of a signature. With an empty `type`, only its name. */
export function inputText({ name, required, places }: Input, type: string): string {
  return `${member(literal(name), required, type)}${places ? `(=${places.join("=")})` : ""}`;
}

/** The inputs of a signature, the most prominent first. Constants, those of paging and the `common` ones are left to its page. */
export const signatureInputs = (action: Action, lookup: SchemaLookup, common: string[] = []): Input[] =>
  byProminence(inputsOf(action, lookup), action, lookup).filter(
    (input) => !input.constant && !isPagingInput(input, action) && (input.required || !common.includes(input.name)),
  );

/** `title,labels?:[int]`: every input by name, and with its type as long as about `room` characters last. */
export function inputsText(inputs: Input[], lookup: SchemaLookup, room: number): string {
  let left = room;
  const texts = inputs.map((input, at) => {
    // A call cannot be made without the allowed values of a required input.
    const least = input.required && resolve(input.schema, lookup).enum ? 200 : 0;
    const share = Math.max(left / Math.min(inputs.length - at, 2), least);
    const text = inputText(input, left > 0 || input.required ? notation(input.schema, lookup, share) : "");
    left -= text.length + 1;
    return text;
  });
  return texts.join(",");
}

export const signatureOf = (
  name: string,
  action: Action,
  lookup: SchemaLookup,
  room = 600,
  common?: string[],
): string => `${name}(${inputsText(signatureInputs(action, lookup, common), lookup, room)})`;
