import { compact } from "../../templates/model/json.ts";
import { essenceOf, isMergePatch, isStrategicPatch } from "../../templates/model/plan/bodies.ts";
import type { Body, Operation } from "../../templates/model/plan/operation.ts";
import { resolve, type Schema, type SchemaLookup } from "../../templates/model/plan/schema.ts";

/** RFC 6902. Documents often give this media type the record's schema, or a bare object. */
const JSON_PATCH: Schema = {
  type: "array",
  items: {
    type: "object",
    properties: {
      from: { type: "string" },
      op: { type: "string", enum: ["add", "remove", "replace", "move", "copy", "test"] },
      path: { type: "string" },
      value: {},
    },
    required: ["op", "path"],
  },
};

const isEditList = ({ mediaType }: Body): boolean => /json-patch/i.test(mediaType);

const shapeOf = ({ description: _, ...shape }: Schema): string => JSON.stringify(shape);

/** A patch's forms, those first that leave the most of a record alone. */
function asPatches(bodies: Body[], lookup: SchemaLookup): Body[] {
  const isList = ({ schema }: Body): boolean => resolve(schema, lookup).type === "array";
  const isAlone = bodies.every((body) => isEditList(body) || body.kind !== "json");
  const rank = (body: Body): number =>
    [isStrategicPatch(body), isMergePatch(body), isEditList(body) && bodies.every(isList), true].indexOf(true);
  return bodies
    .toSorted((a, b) => rank(a) - rank(b))
    .map((body) => {
      if (!isEditList(body) || isList(body)) return body;
      return { ...body, schema: isAlone ? { variants: [JSON_PATCH, body.schema] } : JSON_PATCH };
    });
}

/** One body with the others inside it. `offered` begins with the one that is easiest to write. */
export function withOthers(offered: Body[], method: string, lookup: SchemaLookup): Body {
  // Some frameworks list JSON Patch for every body, as one more name for JSON.
  const real = offered.filter((body, at) => at === 0 || !isEditList(body) || resolve(body.schema, lookup).items);
  const ranked = method === "PATCH" ? asPatches(offered, lookup) : real;
  const [first, ...rest] = ranked
    .filter(
      (body, at) => at === ranked.findIndex(({ mediaType }) => essenceOf(mediaType) === essenceOf(body.mediaType)),
    )
    .map((body) => (isMergePatch(body) ? { ...body, partial: true } : body)) as [Body, ...Body[]];
  const others = rest.map(({ schema, ...other }) =>
    shapeOf(schema) === shapeOf(first.schema) ? other : { ...other, schema },
  );
  return compact({ ...first, others: others.length > 0 ? others : undefined });
}

/** A PATCH that borrows the schema of the whole record also borrows its required fields, which are not meant for it. */
export function markPartialBodies(operations: Operation[]): void {
  const records = new Set(
    operations.flatMap(({ method, body, reply }) => [reply.schema?.ref, method === "PATCH" ? "" : body?.schema.ref]),
  );
  for (const { method, body } of operations)
    if (method === "PATCH" && body?.schema.ref && records.has(body.schema.ref))
      for (const form of [body, ...(body.others ?? []).filter(({ schema }) => !schema)]) form.partial = true;
}
