import { type Action, type Input, lastStep } from "../plan/action.ts";
import { resolve, type SchemaLookup } from "../plan/schema.ts";
import { wordsOf } from "../words.ts";

// What people set most often, in any API, most often first.
const COMMON = (
  "q query search keyword title name state status body content text message description type to from email " +
  "username user labels label tags tag assignees assignee ref branch private amount price quantity date start " +
  "end since sort url id"
).split(" ");

const ACTED_ON_BY_CURSORS = ["position", "size"] as const;

/** Inputs that paging sets. A cursor does their job, so a short signature leaves them out. */
export function isPagingInput(input: Input, action: Action): boolean {
  const { paging } = lastStep(action);
  return (
    !action.arguments && !input.required && ACTED_ON_BY_CURSORS.some((key) => paging?.[key]?.at(-1) === input.name)
  );
}

/** Inputs in the order in which they earn a place in a signature: the required ones, then the likeliest. */
export function byProminence(inputs: Input[], action: Action, lookup: SchemaLookup): Input[] {
  const hidden = lastStep(action).operation.parameters.filter((p) => p.in === "header" || p.in === "cookie");
  function rank({ name, schema, required }: Input): number {
    if (required) return -1;
    if (action.arguments) return 0;
    const resolved = resolve(schema, lookup);
    if (resolved.deprecated || hidden.some((parameter) => parameter.name === name)) return 1000;
    const words = wordsOf(name);
    const common = COMMON.indexOf(words.at(-1) ?? "");
    return (common < 0 ? COMMON.length : common) + (words.length - 1) * COMMON.length;
  }
  return inputs
    .map((input) => ({ input, rank: rank(input) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ input }) => input);
}
