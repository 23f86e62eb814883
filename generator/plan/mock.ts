import { writeJson } from "../../templates/model/json.ts";
import type { Risk } from "../../templates/model/plan/action.ts";
import type { MockCollection, MockPlan, MockRule } from "../../templates/model/plan/mock.ts";
import { type Operation, operationKey } from "../../templates/model/plan/operation.ts";
import type { MockAnnotation } from "../annotations/mock.ts";
import { partition } from "../base/tally.ts";
import type { ApiOperation } from "../openapi/api.ts";

/** Finds the operation that the annotation file names at a path. Reporting a miss is its job. */
type FindOperation = (text: string, path: (string | number)[]) => Operation | undefined;

export function planMock(annotation: MockAnnotation | undefined, findOperation: FindOperation): MockPlan {
  if (!annotation) return {};
  const rules = new Map<string, MockRule>();
  for (const [text, rule] of Object.entries(annotation.operations ?? {})) {
    const operation = findOperation(text, ["mock", "operations", text]);
    if (operation) rules.set(operationKey(operation), rule);
  }
  const collections = new Map<string, MockCollection>();
  for (const [name, { like, count, computed, ...rest }] of Object.entries(annotation.collections ?? {})) {
    const model = like === undefined ? undefined : findOperation(like, ["mock", "collections", name, "like"]);
    const also = model && rules.get(operationKey(model))?.also;
    collections.set(name, {
      ...rest,
      count: count ?? rest.records?.length ?? 0,
      ...(model?.reply.schema && { like: model.reply.schema }),
      ...(also && { also }),
      ...(computed && { computed: Object.entries(computed) }),
    });
  }
  return { collections: Object.fromEntries(collections), rules: Object.fromEntries(rules) };
}

/** The examples of reads, each stored once. A write needs none, since it shows a record that a read could. */
export function planExamples(operations: ApiOperation[], riskOf: (operation: ApiOperation) => Risk): MockPlan {
  const reads = operations.filter((operation) => operation.reply.example && riskOf(operation) === "read");
  const examples = [...partition(reads, ({ reply }) => writeJson(reply.example)).values()].map((sharing) => ({
    operations: sharing.map(operationKey),
    reply: sharing[0]?.reply.example ?? null,
  }));
  return examples.length > 0 ? { examples } : {};
}
