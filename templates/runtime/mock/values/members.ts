import { readName } from "../../../model/fields.ts";
import { resolve, type Schema, type SchemaLookup } from "../../../model/plan/schema.ts";
import { isNamed } from "./context.ts";

/** What inventing needs to know of a property. */
interface Member {
  name: string;
  declared: Schema;
  resolved: Schema;
  required: boolean;
  nested: boolean;
  /** It tells of something gone wrong, so a usual record lacks it. */
  unusual: boolean;
  /** It is worth showing however little room there is. */
  essential: boolean;
}

export const isNested = ({ type, variants }: Schema): boolean => type === "object" || type === "array" || !!variants;

/** A member that holds the record's own id and name, where the record has none at its top. */
export const isIdentityHolder = (name: string): boolean => /^meta(data)?$/i.test(name);

export const isUnusual = isNamed(
  /(^|_)(errors?|failure|warnings?|cancell?ation|deletion|(deleted|closed|merged|cancell?ed|suspended|archived|voided)_(at|by|on|date))(_|$)/,
);
const isEssential = (name: string): boolean => readName(name)?.sure === true;

const described = new WeakMap<Schema, { members: Member[]; nested: number }>();

/** An object's properties, and how many of them are nested. */
export function membersOf(schema: Schema, lookup: SchemaLookup): { members: Member[]; nested: number } {
  const known = described.get(schema);
  if (known) return known;
  const needed = new Set(schema.required);
  const members = Object.entries(schema.properties ?? {}).map(([name, declared]): Member => {
    const resolved = resolve(declared, lookup);
    const [required, nested] = [needed.has(name), isNested(resolved)];
    return { name, declared, resolved, required, nested, unusual: isUnusual(name), essential: isEssential(name) };
  });
  const description = { members, nested: members.filter((member) => member.nested).length };
  described.set(schema, description);
  return description;
}
