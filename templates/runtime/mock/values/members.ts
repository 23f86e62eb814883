import { resolve, type Schema, type SchemaLookup } from "../../../model/plan/schema.ts";
import { isNamed } from "./names.ts";

/** What inventing needs to know of a property. */
interface Member {
  name: string;
  declared: Schema;
  resolved: Schema;
  required: boolean;
  nested: boolean;
  /** It tells of something gone wrong, so a usual record lacks it. */
  mishap: boolean;
  /** It is worth showing however little room there is. */
  telling: boolean;
}

export const isNested = ({ type, variants }: Schema): boolean => type === "object" || type === "array" || !!variants;

export const isMishap = isNamed(
  /(^|_)(errors?|failure|warnings?|cancell?ation|(deleted|closed|merged|cancell?ed|suspended|archived)_(at|by|on))(_|$)/,
);
const isTelling = isNamed(/^(id|name|title|login|display_name|status|state)$/);

const described = new WeakMap<Schema, { members: Member[]; nested: number }>();

/** An object's properties, and how many of them are nested. */
export function membersOf(schema: Schema, lookup: SchemaLookup): { members: Member[]; nested: number } {
  const known = described.get(schema);
  if (known) return known;
  const needed = new Set(schema.required);
  const members = Object.entries(schema.properties ?? {}).map(([name, declared]): Member => {
    const resolved = resolve(declared, lookup);
    const [required, nested] = [needed.has(name), isNested(resolved)];
    return { name, declared, resolved, required, nested, mishap: isMishap(name), telling: isTelling(name) };
  });
  const description = { members, nested: members.filter((member) => member.nested).length };
  described.set(schema, description);
  return description;
}
