import { notation } from "../../../templates/model/definitions/notation.ts";
import { inputText, signatureInputs } from "../../../templates/model/definitions/signature.ts";
import { own, writeJson } from "../../../templates/model/json.ts";
import type { Input } from "../../../templates/model/plan/action.ts";
import type { Declaration, Teaching } from "../../../templates/model/plan/plan.ts";
import { resolve, type SchemaLookup } from "../../../templates/model/plan/schema.ts";
import type { Placed } from "../actions/placed.ts";
import { declaration, isDeclarable } from "./declaration.ts";

const OPTIONAL_SHOWN = 3;
const FLAT_AND_TYPED = { nested: 0, prose: 0, values: 24 };

/** An action's signature and flat arguments, beside what its tool already teaches. */
export function teach(
  { name, action, annotation, demand }: Placed,
  siblings: Teaching[],
  lookup: SchemaLookup,
): Teaching {
  const inputs = signatureInputs(action, lookup);
  const everyday = annotation?.everyday;
  const declare = ({ name, schema }: Input): Declaration | undefined =>
    isDeclarable(name) ? declaration(schema, { ...FLAT_AND_TYPED, lookup }) : undefined;
  // An optional input that would blur a type gives way, so that it does not cost the action its signature.
  const optional = inputs.filter(
    (input) => !input.required && (demand === undefined || !clashes(input.name, declare(input), siblings)),
  );
  const chosen = Array.isArray(everyday)
    ? everyday.flatMap((wanted) => optional.filter((input) => input.name === wanted))
    : optional.slice(0, everyday && action.arguments ? undefined : OPTIONAL_SHOWN);
  const shown = [...inputs.filter((input) => input.required), ...chosen];

  const properties: Record<string, Declaration> = {};
  const texts = shown.map((input) => {
    const declared = declare(input);
    if (declared) properties[input.name] = declared;
    const rivals = siblings.flatMap((sibling) => own(sibling.properties, input.name) ?? []);
    const isShared = rivals.some((rival) => writeJson(rival) !== writeJson(declared));
    return inputText(
      input,
      declared && !isShared && saysAll(declared, input, lookup) ? "" : notation(input.schema, lookup, 120),
    );
  });
  const signature = `${name}(${[...texts, ...(shown.length < inputs.length ? ["…"] : [])].join(",")})`;
  return {
    text: annotation?.hint ? `${signature} ${annotation.hint};` : signature,
    properties,
  };
}

/** Whether teaching this would blur the type of an argument that the tool already declares. */
export const blurs = ({ properties }: Teaching, siblings: Teaching[]): boolean =>
  Object.entries(properties).some(([name, declared]) => clashes(name, declared, siblings));

const clashes = (name: string, declared: Declaration | undefined, siblings: Teaching[]): boolean =>
  !!declared && siblings.some((sibling) => (own(sibling.properties, name) ?? declared).type !== declared.type);

// A declaration has no room for an object's members, a format, or an enum that is long or not of strings.
function saysAll(declared: Declaration, { schema }: Input, lookup: SchemaLookup): boolean {
  const resolved = resolve(schema, lookup);
  const [inner, shape] = [declared.items ?? declared, resolve(resolved.items ?? resolved, lookup)];
  return inner.type !== "object" && !/^(date|binary)/.test(shape.format ?? "") && (!shape.enum || !!inner.enum);
}
