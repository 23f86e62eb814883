import type { Operation } from "../../../templates/model/plan/operation.ts";
import type { Schema, SchemaLookup } from "../../../templates/model/plan/schema.ts";

/** The shared schemas that the operations reach, in name order. */
export function reachedSchemas(operations: Operation[], lookup: SchemaLookup): Record<string, Schema> {
  const names = new Set<string>();
  function visit(schema: Schema | false | undefined): void {
    if (!schema) return;
    if (schema.ref !== undefined) names.add(schema.ref);
    visit(schema.items);
    visit(schema.values);
    schema.variants?.forEach(visit);
    if (schema.properties) Object.values(schema.properties).forEach(visit);
  }
  for (const { parameters, body, reply } of operations)
    for (const holder of [...parameters, body, reply]) visit(holder?.schema);
  for (const name of names) visit(lookup(name));
  return Object.fromEntries([...names].sort().map((name) => [name, lookup(name) ?? {}]));
}
