import type { Operation } from "../../templates/runtime/plan/operation.ts";
import type { Schema } from "../../templates/runtime/plan/schema.ts";

/** The shared schemas that these operations reach, in their given order. */
export function schemasReached(operations: Operation[], shared: Record<string, Schema>): Record<string, Schema> {
  const reached = new Set<string>();
  const waiting = operations.flatMap(({ parameters, body, reply }) =>
    [...parameters, body, reply].map((part) => part?.schema),
  );
  while (waiting.length > 0) {
    const schema = waiting.pop();
    if (!schema) continue;
    if (schema.ref !== undefined && !reached.has(schema.ref)) waiting.push(shared[schema.ref]);
    if (schema.ref !== undefined) reached.add(schema.ref);
    for (const child of [
      schema.items,
      schema.values,
      ...Object.values(schema.properties ?? {}),
      ...(schema.variants ?? []),
    ])
      if (child) waiting.push(child);
  }
  return Object.fromEntries(Object.entries(shared).filter(([name]) => reached.has(name)));
}
