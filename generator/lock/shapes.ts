import { toText } from "../../templates/model/json.ts";
import type { Input } from "../../templates/model/plan/action.ts";
import { resolve, type Schema, type SchemaLookup } from "../../templates/model/plan/schema.ts";
import { byText } from "../../templates/model/words.ts";
import type { Shape } from "./format.ts";

interface Shaper {
  ofInputs(inputs: Input[]): Shape | undefined;
  /** Every shared schema that the inputs so far lead to, in name order. */
  shared(): Record<string, Shape>;
}

/** Strips schemas of their prose, so that a reworded document leaves the lock's shapes alone. */
export function createShaper(lookup: SchemaLookup): Shaper {
  const reached = new Set<string>();
  function shapeOf(schema: Schema): Shape {
    if (schema.ref !== undefined) {
      reached.add(schema.ref);
      return { ref: schema.ref };
    }
    const properties = Object.entries(schema.properties ?? {}).filter(([, each]) => !resolve(each, lookup).readOnly);
    const required = properties.map(([name]) => name).filter((name) => schema.required?.includes(name));
    return {
      type: schema.type,
      enum: schema.enum?.map(toText),
      required: required.length > 0 ? required : undefined,
      items: schema.items && shapeOf(schema.items),
      values: schema.values ? shapeOf(schema.values) : undefined,
      properties: schema.properties && Object.fromEntries(properties.map(([name, each]) => [name, shapeOf(each)])),
      variants: schema.variants?.map(shapeOf),
    };
  }
  return {
    ofInputs(inputs) {
      if (inputs.length === 0) return undefined;
      const required = inputs.filter((input) => input.required).map(({ name }) => name);
      return {
        required: required.length > 0 ? required : undefined,
        properties: Object.fromEntries(inputs.map(({ name, schema }) => [name, shapeOf(schema)])),
      };
    },
    shared() {
      const shapes: [string, Shape][] = [];
      // The set grows while it is walked.
      for (const name of reached) shapes.push([name, shapeOf(lookup(name) ?? {})]);
      return Object.fromEntries(shapes.sort(([a], [b]) => byText(a, b)));
    },
  };
}
