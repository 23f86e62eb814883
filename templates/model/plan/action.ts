import type { Expression } from "../expression.ts";
import type { JsonObject } from "../json.ts";
import type { SecretKind } from "../secret-names.ts";
import type { MainFields } from "./operation.ts";
import { type Operation, operationKey, type Target } from "./operation.ts";
import type { Paging } from "./paging.ts";
import type { Schema } from "./schema.ts";

/** From the least to the greatest. */
export const RISKS = ["read", "write", "destructive"] as const;
export type Risk = (typeof RISKS)[number];

/** Something a caller can give. */
export interface Input {
  name: string;
  schema: Schema;
  required?: boolean;
  /** It has one legal value, which is sent whether or not it is given. */
  constant?: boolean;
  /** When one value fills several places: the names that set each alone. */
  places?: string[];
}

/** Refuses the call when `if` holds. Each `{expression}` in the message is filled in. */
export interface Guard {
  if: Expression;
  message: string;
}

/** Puts the value of an expression into a request. */
export interface Mapping {
  to: Target;
  value: Expression;
}

/** What an update replaces: the whole record, each field that it names, or only the innermost values and lists. */
export type Overwrites = "record" | "fields" | "values";

/**
 * One operation of an action. `if`, `each`, `send` and `refuse` see the arguments and the replies of earlier steps,
 * each under its name.
 */
export interface Step {
  name: string;
  operation: Operation;
  /** A read may be repeated, and runs during a preview. */
  risk: Risk;
  /** The step is skipped unless this holds. */
  if?: Expression;
  /** Runs the step once for each element, which `send` sees as `item`. The replies are merged. */
  each?: Expression;
  send?: Mapping[];
  /** Splits a long array or map over several requests. The replies are merged. */
  batch?: { target: Target; size: number };
  /** Where the reply's items are. When absent, the reply itself decides whether it is a list. */
  list?: Expression;
  paging?: Paging;
  main?: MainFields;
  /** The step's reply is then the array of all items. */
  allPages?: boolean;
  /** Holds for an item (or a reply that is no list) that the API refused inside a success. */
  failed?: Expression;
  /** Checked once the step has its reply. */
  refuse?: Guard[];
  /** Present when the step updates a stored record. */
  overwrites?: Overwrites;
  /** For an update: the operation that reads the same record, and the action that it belongs to. */
  current?: { action: string; operation: Operation };
}

/** `restore` repeats the action with the record's earlier values. */
export type Undo = "restore" | { action: string; arguments: Record<string, Expression> };

export interface Action {
  /** One line. */
  description?: string;
  /** More of the document's prose, for help and search. */
  details?: string;
  /** How much people are likely to use it, from 0 to 1, in hundredths. */
  popularity: number;
  /** When absent, the inputs are those of the last step's operation, under the document's names. */
  arguments?: Input[];
  /** At least one. The last one's reply is the result, unless `result` says otherwise. */
  steps: Step[];
  result?: Expression;
  /** Expressions over one item, or over a reply that is no list. When absent, the reply decides. */
  columns?: Record<string, Expression>;
  /** How many items a list shows by default, in place of ten. */
  rows?: number;
  /** The state that the action changes, as an object whose keys are named like the arguments. */
  record?: Expression;
  /** Fields of the record that the action sets whatever its arguments are. */
  sets?: JsonObject;
  undo?: Undo;
  /** Dotted field names, with `*`, whose values never reach the model. */
  hide?: string[];
  /** Fields that are shown although their name or their schema marks them as secret. */
  show?: string[];
  /** The kinds of secret that it is the action's purpose to give, and that it therefore shows. */
  issues?: SecretKind[];
}

export const lastStep = (action: Action): Step => action.steps.at(-1) as Step;

/** The `METHOD /path` of each step. */
export const operationsOf = (action: Action): string[] => action.steps.map((step) => operationKey(step.operation));
