import { type Action, lastStep } from "../../../templates/model/plan/action.ts";
import { objectsOf, type SchemaLookup, schemaAt } from "../../../templates/model/plan/schema.ts";
import { didYouMean } from "../../../templates/model/suggest.ts";
import { fieldPaths } from "./field-paths.ts";

interface MissingField {
  column: string;
  /** Dotted. */
  field: string;
  hint: string;
}

/** The columns that read a field which the reply's schema lacks. */
export function missingFields(action: Action, lookup: SchemaLookup): MissingField[] {
  const { list, operation } = lastStep(action);
  const location = list ? fieldPaths(list).gives : [];
  const item =
    !action.result && location && operation.reply.schema && schemaAt(operation.reply.schema, location, lookup);
  if (!item) return [];
  return Object.entries(action.columns ?? {}).flatMap(([column, expression]) => {
    const missing = fieldPaths(expression).reads.find((path) => !schemaAt(item, path, lookup));
    if (!missing) return [];
    const parents = objectsOf(schemaAt(item, missing.slice(0, -1), lookup) ?? {}, lookup);
    const hint = didYouMean(
      missing.at(-1) ?? "",
      parents.flatMap((parent) => Object.keys(parent.properties ?? {})),
    );
    return [{ column, field: missing.join("."), hint }];
  });
}
