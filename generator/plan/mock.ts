import type { MockCollection, MockPlan } from "../../templates/runtime/plan/mock.ts";
import { type Operation, operationKey } from "../../templates/runtime/plan/operation.ts";
import type { MockAnnotation } from "../annotations/mock.ts";

/** Finds the operation that the annotation file names at a path. Reporting a miss is its job. */
type FindOperation = (text: string, path: (string | number)[]) => Operation | undefined;

export function planMock(annotation: MockAnnotation | undefined, findOperation: FindOperation): MockPlan {
  if (!annotation) return {};
  const collections = Object.entries(annotation.collections ?? {}).map(
    ([name, { like, count, computed, ...rest }]): [string, MockCollection] => {
      const model = like === undefined ? undefined : findOperation(like, ["mock", "collections", name, "like"]);
      return [
        name,
        {
          ...rest,
          count: count ?? rest.records?.length ?? 0,
          ...(model?.reply.schema && { like: model.reply.schema }),
          ...(computed && { computed: Object.entries(computed) }),
        },
      ];
    },
  );
  const rules = Object.entries(annotation.operations ?? {}).flatMap(([text, rule]) => {
    const operation = findOperation(text, ["mock", "operations", text]);
    return operation ? [[operationKey(operation), rule]] : [];
  });
  return { collections: Object.fromEntries(collections), rules: Object.fromEntries(rules) };
}
