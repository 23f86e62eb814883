import { isIdentity, readName } from "../../../model/fields.ts";
import { resolve, type Schema, type SchemaLookup } from "../../../model/plan/schema.ts";
import { wordsOf } from "../../../model/words.ts";
import { verdictOf } from "../../http/failure.ts";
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

const isMishap = isNamed(
  /(^|_)(errors?|failures?|failed|not_found|unprocessed|warnings?|cancell?ation|deletion|(deleted|closed|merged|cancell?ed|suspended|archived|voided)_(at|by|on|date))(_|$)/,
);

/** Whether a value under this name would be read as a failure of the call. */
export const isErrorName = (name: string): boolean => verdictOf({ [name]: true }).errors.length > 0;

export const isUnusual = (name: string): boolean => isMishap(name) || isErrorName(name);
const isEssential = (name: string): boolean => readName(name)?.sure === true;

interface Members {
  members: Member[];
  /** How many of them are nested. */
  nested: number;
  /** Whether one is the object's own id or name. */
  identified: boolean;
  /** Whether one may be its name, be it under a noun. */
  named: boolean;
}

const described = new WeakMap<Schema, Members>();

export function membersOf(schema: Schema, lookup: SchemaLookup): Members {
  const known = described.get(schema);
  if (known) return known;
  const needed = new Set(schema.required);
  const members = Object.entries(schema.properties ?? {}).map(([name, declared]): Member => {
    const resolved = resolve(declared, lookup);
    const [required, nested] = [needed.has(name), isNested(resolved)];
    return { name, declared, resolved, required, nested, unusual: isUnusual(name), essential: isEssential(name) };
  });
  const identified = members.some(({ name }) => isIdentity(name));
  const named = members.some(({ name }) => readName(wordsOf(name).at(-1) ?? "")?.meaning === "name");
  const description = { members, identified, named, nested: members.filter((member) => member.nested).length };
  described.set(schema, description);
  return description;
}
