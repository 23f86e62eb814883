import type { Input, Step } from "../../../templates/model/plan/action.ts";
import { beforeSplitting } from "../../../templates/model/plan/inputs.ts";
import type { Target } from "../../../templates/model/plan/operation.ts";
import type { Schema, SchemaLookup, SchemaType } from "../../../templates/model/plan/schema.ts";
import { schemaAt } from "../../../templates/model/plan/schema.ts";
import type { ActionAnnotation, ArgumentAnnotation } from "../../annotations/action.ts";

export const argumentName = (key: string): string => key.replace(/\?$/, "");

export function planArguments(
  given: NonNullable<ActionAnnotation["arguments"]>,
  steps: Step[],
  lookup: SchemaLookup,
): Input[] {
  return Object.entries(given).map(([key, annotation]) => {
    const name = argumentName(key);
    return { name, schema: argumentSchema(annotation, inherited(name, steps, lookup)), required: name === key };
  });
}

/** The schema of the input that an argument is passed on to, in the last step that takes it as it is. */
function inherited(name: string, steps: Step[], lookup: SchemaLookup): Schema | undefined {
  const schemas = steps.flatMap((step) =>
    (step.send ?? []).flatMap(({ to, value }) => {
      const schema = value === name && schemaOf(to, step, lookup);
      return schema ? beforeSplitting(schema, to, step, lookup) : [];
    }),
  );
  return schemas.at(-1);
}

function schemaOf([place, ...path]: Target, { operation }: Step, lookup: SchemaLookup): Schema | undefined {
  if (place === "body") return operation.body && schemaAt(operation.body.schema, path, lookup);
  return operation.parameters.find((parameter) => parameter.in === place && parameter.name === path[0])?.schema;
}

function argumentSchema(annotation: ArgumentAnnotation, inherited: Schema = { type: "string" }): Schema {
  if (annotation === null) return inherited;
  const long = longForm(annotation);
  const { type = long.enum && typeof long.enum[0], description = inherited.description, nullable, ...rules } = long;
  const [kind, isArray] = [type?.replace("[]", ""), type?.endsWith("[]")];
  const typed: Schema = kind?.startsWith("date") ? { type: "string", format: kind } : { type: kind as SchemaType };
  const one = { ...(kind ? typed : inherited), ...rules };
  return {
    ...(isArray ? { type: "array", items: one } : one),
    description,
    ...(nullable === undefined ? {} : { nullable }),
  };
}

function longForm(annotation: NonNullable<ArgumentAnnotation>) {
  if (typeof annotation === "string") return { type: annotation };
  return Array.isArray(annotation) ? { enum: annotation } : annotation;
}
