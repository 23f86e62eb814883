import * as z from "zod";
import { RISKS } from "../../templates/model/plan/action.ts";
import { hidingAnnotation } from "./auth.ts";
import { pagingAnnotation } from "./paging.ts";
import { expression, identifier, operationName } from "./values.ts";

const risk = z.enum(RISKS);
const scalar = z.union([z.string(), z.number(), z.boolean()]);

const KINDS = ["string", "integer", "number", "boolean", "object", "date", "date-time"] as const;
const type = z.enum([...KINDS, ...KINDS.map((kind) => `${kind}[]` as const)]);

const argument = z.union([
  z.null(),
  type,
  z.array(scalar).min(1),
  z.strictObject({
    type: type.optional(),
    enum: z.array(scalar).min(1).optional(),
    description: z.string().optional(),
    minimum: z.number().optional(),
    maximum: z.number().optional(),
    nullable: z.boolean().optional().describe("Whether null is sent, to clear the field."),
  }),
]);

const guard = z.strictObject({
  if: expression.describe("The call is refused when this holds."),
  message: z.string().describe("What the model is told. Each {expression} in it is filled in."),
});

/** The keys that say how to run one operation: in a step, or in the action itself. */
const request = {
  risk: risk.optional().describe("Overrides the risk that the method and the name suggest."),
  if: expression.optional().describe("The operation is skipped unless this holds."),
  each: expression.optional().describe("Runs the operation once for each element, which `send` sees as `item`."),
  send: z
    .record(z.string(), z.union([expression, z.number(), z.boolean()]))
    .optional()
    .describe("Expressions by input: a parameter's name, or a dotted path into the body."),
  batch: z
    .record(z.string(), z.int().positive())
    .refine((sizes) => Object.keys(sizes).length === 1, "Name exactly one input.")
    .optional()
    .describe("An input and the most items that one request may hold. More are split over several requests."),
  partial: z
    .boolean()
    .optional()
    .describe("Whether an update keeps the stored fields that its body leaves out. Erasing them needs consent."),
  list: expression.optional().describe("Where the reply's items are."),
  paging: pagingAnnotation.optional(),
  all_pages: z.boolean().optional().describe("Reads every page. The reply is then the array of all items."),
  failed: expression.optional().describe("Holds for an item that the API refused inside a successful reply."),
  refuse: z.array(guard).optional().describe("Guards, checked once the reply is in."),
};

const stepAnnotation = z.strictObject({
  name: identifier.describe("Later expressions find the reply under this name."),
  operation: operationName,
  ...request,
});

export const actionAnnotation = z
  .strictObject({
    operation: operationName.optional().describe("The operation, which runs after any steps. Its reply is `reply`."),
    description: z.string().optional().describe("Replaces the document's summary in help and search."),
    hint: z
      .string()
      .max(120)
      .optional()
      .describe("Follows the signature in the definitions, so it costs on every turn."),
    everyday: z
      .union([z.boolean(), z.array(z.string())])
      .optional()
      .describe("Gets a signature before other actions do. A list names the optional inputs to show."),
    arguments: z
      .record(
        z.string().regex(/^[A-Za-z]\w{0,63}\??$/, "Use letters, digits and _, with ? after an optional name."),
        argument,
      )
      .optional()
      .describe("Replaces the operation's inputs. One without a type takes that of the input it is sent to."),
    steps: z.array(stepAnnotation).min(1).max(12).optional().describe("Operations that run first, in order."),
    ...request,
    result: expression.optional().describe("What to show in place of the last reply."),
    columns: z.record(z.string(), expression).optional().describe("The projection: expressions over one item."),
    ...hidingAnnotation.shape,
    rows: z.int().positive().optional().describe("How many items a list shows by default, in place of ten."),
    record: expression.optional().describe("The state that the action changes, with keys named like its arguments."),
    sets: z
      .record(z.string(), scalar)
      .optional()
      .describe("Values that the record gets whatever the arguments are, for the preview and the check afterwards."),
    undo: z
      .union([
        z.literal("restore"),
        z.strictObject({ action: z.string(), arguments: z.record(z.string(), expression).optional() }),
      ])
      .optional()
      .describe("`restore` repeats the action with the record's earlier values; or name the inverse action."),
    max_tokens: z.int().positive().optional().describe("Generation stops if a result costs more."),
    sample: z.string().optional().describe("A saved reply to measure costs on, relative to this file."),
  })
  .refine((action) => action.operation || action.steps, "An action needs an operation or steps.");

export type ArgumentAnnotation = z.infer<typeof argument>;
export type StepAnnotation = z.infer<typeof stepAnnotation>;
export type ActionAnnotation = z.infer<typeof actionAnnotation>;
