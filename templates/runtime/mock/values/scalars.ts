import type { Json } from "../../../model/json.ts";
import type { Schema } from "../../../model/plan/schema.ts";
import { timeAt } from "./clock.ts";
import { type Context, draw, pick } from "./context.ts";
import { isNamed, matchName } from "./names.ts";
import { inventString } from "./strings.ts";

type Maker = (context: Context, example?: number) => number;

/** Rises with the index, and has as many digits as the example. */
const id: Maker = (context, example = 0) => {
  const floor = 10 ** Math.min(14, Math.max(4, Math.floor(Math.log10(Math.abs(example) || 1))));
  return floor + (context.seed % (floor * 7)) + context.index * 37 + draw(context, 37);
};

const makerFor = matchName<Maker>(
  [
    [/^(number|index|iid|position)$|_number$/, (context) => context.index + 1],
    [/(^|_)ids?$/, id],
    [/(^|_)(at|time|timestamp|date|created|updated)$/, (context) => timeAt(context) / 1000],
    [/(^|_)year$/, () => 2025],
    [/views|impressions/, (context) => (context.age === 0 ? 0 : 400 + draw(context, 9000))],
    [/(^|_)(count|total|comments)(_|$)/, (context) => (context.age === 0 ? 0 : draw(context, 60))],
    [/price|amount|cost|balance|budget|revenue|spend/, (context) => 49 + 10 * draw(context, 200)],
    [/(^|_)(quantity|page|version)$/, (context) => 1 + draw(context, 3)],
  ],
  (context, example) => example ?? 1 + draw(context, 90),
);

function inventNumber(schema: Schema, context: Context): number {
  const wish = makerFor(context.name)(context, typeof schema.example === "number" ? schema.example : undefined);
  const { minimum = -Infinity, maximum = Infinity, exclusiveMinimum = -Infinity, exclusiveMaximum = Infinity } = schema;
  const least = Math.max(Math.ceil(minimum), Math.floor(exclusiveMinimum) + 1);
  const most = Math.min(
    Math.floor(maximum),
    Math.ceil(exclusiveMaximum) - 1,
    schema.format === "int32" ? 2 ** 31 - 1 : Infinity,
  );
  if (wish >= least && wish <= most) return schema.type === "integer" ? Math.round(wish) : wish;
  const [low, high] = [Math.max(minimum, exclusiveMinimum), Math.min(maximum, exclusiveMaximum)];
  if (schema.type !== "integer" && high - low <= 2)
    return Number((low + ((high - low) * (1 + draw(context, 19))) / 20).toPrecision(12));
  const offset = Math.abs(Math.round(wish)) % Math.max(1, Math.min(100_000, most - least + 1));
  return Number.isFinite(least) ? least + offset : most - offset;
}

const isUsuallyTrue = isNamed(/(^|_)(ok|success|successful|active|enabled|valid)$/);
const isUsuallyFalse = isNamed(/delet|archiv|disabl|lock|suspend|error|fail|hold|incomplete|truncated|more/);
const isFailure = isNamed(/fail|error/);
const isState = isNamed(/(state|status)$/);

function inventChoice(choices: Json[], context: Context): Json {
  if (!isState(context.name)) return pick(context, choices);
  // States come in turn, so that a filter on any of them finds something; a failure would read as the call's own.
  const calm = choices.filter((choice) => !isFailure(String(choice)));
  return calm[context.age === 0 ? 0 : context.index % calm.length] ?? (choices[0] as Json);
}

const typeFor = matchName<Schema["type"] & string>(
  [
    [/(^|_)(count|total|number)$/, "integer"],
    [/^(is|has)_/, "boolean"],
  ],
  "string",
);

export function inventScalar(schema: Schema, context: Context): Json {
  if (schema.enum?.length) return inventChoice(schema.enum, context);
  const type = schema.type ?? typeFor(context.name);
  if (type === "string") return inventString(schema, context);
  if (type !== "boolean") return inventNumber(schema, context);
  return isUsuallyTrue(context.name) || (!isUsuallyFalse(context.name) && context.age > 0 && draw(context, 2) === 0);
}
