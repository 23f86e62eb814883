import type { Action } from "../../model/plan/action.ts";
import { everyField, type Schema, type SchemaLookup, variantsOf } from "../../model/plan/schema.ts";
import { fieldMatcher, type SecretKind, secretKind } from "../../model/secret-names.ts";

/** Why a field is hidden: the annotation file lists it, a schema marks it, or its name announces a kind of secret. */
export type Reason = "listed" | "marked" | SecretKind;

/** Judges a field by its own name and by its dotted path, in which lists take no step. */
export type Rules = (name: string, path: string) => Reason | undefined;

const isMarked = ({ format, writeOnly }: Schema): boolean => format === "password" || writeOnly === true;

/** The fields that schemas mark as secret. A name that also occurs unmarked is told apart by its parent's. */
function markedFields(schemas: Schema[], lookup: SchemaLookup): string[] {
  const marked: [name: string, parent: string][] = [];
  const plain = new Set<string>();
  for (const { name, parent, schema } of everyField(schemas, lookup)) {
    const forms = [schema, ...variantsOf(schema, lookup)];
    if (forms.some((form) => isMarked(form) || (form.items && isMarked(form.items)))) marked.push([name, parent]);
    else plain.add(name);
  }
  // A field that is marked and plainly named needs no parent, so it is found however the reply is wrapped.
  return marked.map(([name, parent]) => (parent && plain.has(name) && !secretKind(name) ? `${parent}.${name}` : name));
}

const known = new WeakMap<Action, Rules>();

/** `hide` always holds. `show`, and the kinds of secret that the action issues, exempt only from the defaults. */
export function rulesOf(action: Action, lookup: SchemaLookup): Rules {
  const rules = known.get(action) ?? makeRules(action, lookup);
  known.set(action, rules);
  return rules;
}

function makeRules({ hide = [], show = [], issues = [], steps }: Action, lookup: SchemaLookup): Rules {
  const operations = steps.flatMap(({ operation, current }) =>
    current ? [operation, current.operation] : [operation],
  );
  const schemas = operations.flatMap(({ body, reply }) => [body?.schema ?? [], reply.schema ?? []].flat());
  const [listed, shown, marked] = [
    fieldMatcher(hide),
    fieldMatcher(show),
    fieldMatcher([...new Set(markedFields(schemas, lookup))]),
  ];
  return (name, path) => {
    if (listed(path)) return "listed";
    const kind = secretKind(name);
    if (shown(path) || (kind && issues.includes(kind))) return undefined;
    return marked(path) ? "marked" : kind;
  };
}
