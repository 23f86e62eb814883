import * as z from "zod";
import { own } from "../../templates/model/json.ts";
import { didYouMean } from "../../templates/model/suggest.ts";
import { expression, operationName } from "./values.ts";

const fields = z.record(z.string(), z.json());

const collection = z.strictObject({
  like: operationName.optional().describe("An operation, as METHOD /path, whose reply shows which fields to invent."),
  from: z.string().optional().describe("Another collection. Each record starts as a copy of one of its, in turn."),
  count: z
    .int()
    .min(0)
    .max(1000)
    .optional()
    .describe("How many records there are at first. Default: one for each of `records`."),
  defaults: fields.optional().describe("Fields of every record, also of one that a call creates."),
  records: z
    .array(fields)
    .max(1000)
    .optional()
    .describe("Fields of each record, newest first, repeated up to `count`."),
  computed: z
    .record(z.string(), expression)
    .optional()
    .describe("Fields worked out in order from the others, `index` and `now`, at first and after each change."),
});

const rule = z.strictObject({
  collection: z.string().optional().describe("The collection that the operation reads or changes."),
  each: expression
    .optional()
    .describe("A list in the request (`path`, `query`, `body`). The rule applies to each `item`."),
  where: expression.optional().describe("Holds for each `record` that the request is about. Default: all."),
  create: expression.optional().describe("The fields of a record to add, unless `where` finds one."),
  change: expression.optional().describe("Fields to merge into each chosen `record`."),
  remove: z.boolean().optional().describe("Deletes the chosen records."),
  reply: expression
    .optional()
    .describe(
      "The reply, from `records` or `results` ({item, record, created}). Default: the records, paged if a list.",
    ),
  also: z
    .array(z.string())
    .optional()
    .describe("Fields of a record that the API returns although its schema lacks them."),
});

const sections = z.strictObject({
  collections: z.record(z.string().regex(/^\w+$/), collection).optional().describe("Named sets of records."),
  operations: z
    .record(z.string(), rule)
    .optional()
    .describe("What operations do, by METHOD /path. Others are automatic."),
});

export type MockAnnotation = z.infer<typeof sections>;

function checkNames({ collections = {}, operations = {} }: MockAnnotation, context: z.RefinementCtx): void {
  const refuse = (path: string[], message: string): void => context.addIssue({ code: "custom", path, message });
  function mustExist(name: string | undefined, path: string[]): void {
    if (name !== undefined && !own(collections, name))
      refuse(path, `There is no collection ${name}.${didYouMean(name, Object.keys(collections))}`);
  }
  for (const [name, { from }] of Object.entries(collections)) {
    mustExist(from, ["collections", name, "from"]);
    const sources = new Set([from]);
    for (const source of sources) if (source !== undefined) sources.add(own(collections, source)?.from);
    if (sources.has(name)) refuse(["collections", name, "from"], `${name} would be a copy of itself.`);
  }
  for (const [key, { collection, where, create, change, remove, reply }] of Object.entries(operations)) {
    mustExist(collection, ["operations", key, "collection"]);
    if (collection === undefined && (where || create || change || remove || !reply))
      refuse(["operations", key], "Name a collection, or give only a reply.");
  }
}

export const mockAnnotation = sections.superRefine(checkNames).describe("Better data and behaviour for mock mode.");
