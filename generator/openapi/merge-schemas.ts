import { isObject, type Json, writeJson } from "../../templates/model/json.ts";
import type { Schema } from "../../templates/model/plan/schema.ts";
import { partition } from "../base/tally.ts";
import type { Api } from "./api.ts";
import { withHash } from "./schema/names.ts";

/** A shared schema of one document. */
interface Entry {
  name: string;
  schema: Schema;
  /** The position of its document. */
  home: number;
  /** The same for entries that have not been told apart. */
  group: number;
}

/** A copy of schemas, or of what holds them, with each `ref` replaced. */
function withRefs<T>(holder: T, rename: (ref: string) => string): T {
  function visit(value: Json, isProperties: boolean): Json {
    if (Array.isArray(value)) return value.map((item) => visit(item, false));
    if (!isObject(value)) return value;
    const members = Object.entries(value).map(([key, member]) => {
      if (isProperties) return [key, visit(member, false)];
      if (key === "ref" && typeof member === "string") return [key, rename(member)];
      return [key, key === "default" || key === "enum" ? member : visit(member, key === "properties")];
    });
    return Object.fromEntries(members);
  }
  return visit(holder as Json, false) as T;
}

function refsOf({ schema }: Entry): string[] {
  const refs: string[] = [];
  withRefs(schema, (ref) => {
    refs.push(ref);
    return ref;
  });
  return refs;
}

/** Groups the schemas that have one name and one text, and whose `ref`s lead to the same groups in turn. */
function groupEqual(byDocument: Map<string, Entry>[]): Entry[][] {
  const entries = byDocument.flatMap((schemas) => [...schemas.values()]);
  const refs = new Map(entries.map((entry) => [entry, refsOf(entry)]));
  const reached = (entry: Entry) => String(refs.get(entry)?.map((ref) => byDocument[entry.home]?.get(ref)?.group));
  let groups = [...partition(entries, ({ name, schema }) => writeJson([name, schema])).values()];
  for (;;) {
    for (const [group, members] of groups.entries()) for (const entry of members) entry.group = group;
    const finer = groups.flatMap((members) => (members[1] ? [...partition(members, reached).values()] : [members]));
    if (finer.length === groups.length) return groups;
    groups = finer;
  }
}

/** Renames schemas so that in all the APIs one name means one schema. The first document's keep their names. */
export function separateSchemas(apis: Api[]): Api[] {
  const byDocument = apis.map(
    ({ schemas }, home) =>
      new Map(Object.entries(schemas).map(([name, schema]) => [name, { name, schema, home, group: 0 }])),
  );
  const taken = new Set<string>();
  const names = groupEqual(byDocument).map((members) => {
    const [{ name, home }] = members as [Entry];
    const distinct = taken.has(name) ? withHash(name, String(home)) : name;
    taken.add(name);
    return distinct;
  });
  return apis.map((api, home) => {
    const rename = (name: string): string => names[byDocument[home]?.get(name)?.group ?? -1] ?? name;
    if (Object.keys(api.schemas).every((name) => rename(name) === name)) return api;
    const schemas = Object.entries(api.schemas).map(([name, schema]) => [rename(name), withRefs(schema, rename)]);
    return { ...api, operations: withRefs(api.operations, rename), schemas: Object.fromEntries(schemas) };
  });
}
