import { notation } from "../../../templates/model/definitions/notation.ts";
import { inputText, signatureInputs } from "../../../templates/model/definitions/signature.ts";
import type { Input } from "../../../templates/model/plan/action.ts";
import { inputsOf } from "../../../templates/model/plan/inputs.ts";
import type { SchemaLookup } from "../../../templates/model/plan/schema.ts";
import { byText } from "../../../templates/model/words.ts";
import { countOf } from "../../base/tally.ts";
import type { Placed } from "../actions/placed.ts";

const OPTIONAL_SHOWN = 6;
/** In a smaller API, what most operations share may be just what they are about. */
const LEAST_TO_BE_COMMON = 10;

/** The optional inputs that most actions have, such as a switch for pretty printing. */
export function commonInputsOf(actions: Placed[], lookup: SchemaLookup): string[] | undefined {
  const names = actions.flatMap(({ action }) =>
    inputsOf(action, lookup).flatMap((one) => (one.required ? [] : one.name)),
  );
  const common = [...countOf(names)].filter(([, count]) => count >= Math.max(LEAST_TO_BE_COMMON, actions.length * 0.6));
  return common.length > 0 ? common.map(([name]) => name).sort(byText) : undefined;
}

/** An action's signature for the definitions. Undefined when it would say no more than the name does. */
export function taughtSignature({ name, action, annotation }: Placed, lookup: SchemaLookup, common?: string[]) {
  const inputs = signatureInputs(action, lookup, common);
  const { everyday, hint } = annotation ?? {};
  if (inputs.length === 0 && !hint && !everyday) return undefined;
  const optional = inputs.filter((input) => !input.required);
  const chosen = Array.isArray(everyday)
    ? everyday.flatMap((wanted) => inputsOf(action, lookup).filter((input) => input.name === wanted && !input.required))
    : optional.slice(0, everyday && action.arguments ? undefined : OPTIONAL_SHOWN);
  const shown = [...inputs.filter((input) => input.required), ...chosen];
  // A number or a flag is understood however it is written, so only other types are worth their tokens.
  const typeOf = ({ schema }: Input): string => notation(schema, lookup, 120).replace(/^(int|num|bool|any)$/, "");
  const texts = shown.map((input) => inputText(input, typeOf(input)));
  const signature = `${name}(${[...texts, ...(shown.length < inputs.length ? ["…"] : [])].join(",")})`;
  return hint ? `${signature} ${hint};` : signature;
}
