import { bodiesOf } from "../../../templates/model/plan/bodies.ts";
import type { Operation } from "../../../templates/model/plan/operation.ts";
import type { Schema, SchemaLookup } from "../../../templates/model/plan/schema.ts";

/** Calls `meet` for each schema in and behind `starts`, and gives the names of the shared ones. */
export function walkSchemas(starts: Schema[], lookup: SchemaLookup, meet?: (schema: Schema) => void): Set<string> {
  const names = new Set<string>();
  function visit(schema: Schema | false | undefined): void {
    if (!schema) return;
    meet?.(schema);
    if (schema.ref !== undefined) names.add(schema.ref);
    visit(schema.items);
    visit(schema.values);
    schema.variants?.forEach(visit);
    if (schema.properties) Object.values(schema.properties).forEach(visit);
  }
  starts.forEach(visit);
  for (const name of names) visit(lookup(name));
  return names;
}

/** The shared schemas that the operations reach, in name order. */
export function reachedSchemas(operations: Operation[], lookup: SchemaLookup): Record<string, Schema> {
  const holders = operations.flatMap((operation) => [...operation.parameters, ...bodiesOf(operation), operation.reply]);
  const names = walkSchemas(
    holders.flatMap(({ schema }) => schema ?? []),
    lookup,
  );
  return Object.fromEntries([...names].sort().map((name) => [name, lookup(name) ?? {}]));
}
