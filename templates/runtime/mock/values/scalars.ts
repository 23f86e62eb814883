import type { Json } from "../../../model/json.ts";
import type { Schema } from "../../../model/plan/schema.ts";
import { timeAt } from "./clock.ts";
import { isNamed, matchName } from "./names.ts";
import { draw, pick, type Spot } from "./spot.ts";
import { inventString } from "./strings.ts";

type Maker = (spot: Spot, example?: number) => number;

/** Rises with the index, and has as many digits as the example. */
const id: Maker = (spot, example = 0) => {
  const floor = 10 ** Math.min(14, Math.max(4, Math.floor(Math.log10(Math.abs(example) || 1))));
  return floor + (spot.seed % (floor * 7)) + spot.index * 37 + draw(spot, 37);
};

const makerFor = matchName<Maker>(
  [
    [/^(number|index|iid|position)$|_number$/, (spot) => spot.index + 1],
    [/(^|_)ids?$/, id],
    [/(^|_)(at|time|timestamp|date|created|updated)$/, (spot) => timeAt(spot) / 1000],
    [/(^|_)year$/, () => 2025],
    [/views|impressions/, (spot) => (spot.age === 0 ? 0 : 400 + draw(spot, 9000))],
    [/(^|_)(count|total|comments)(_|$)/, (spot) => (spot.age === 0 ? 0 : draw(spot, 60))],
    [/price|amount|cost|balance|budget|revenue|spend/, (spot) => 49 + 10 * draw(spot, 200)],
    [/(^|_)(quantity|page|version)$/, (spot) => 1 + draw(spot, 3)],
  ],
  (spot, example) => example ?? 1 + draw(spot, 90),
);

function inventNumber(schema: Schema, spot: Spot): number {
  const wish = makerFor(spot.name)(spot, typeof schema.example === "number" ? schema.example : undefined);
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
    return Number((low + ((high - low) * (1 + draw(spot, 19))) / 20).toPrecision(12));
  const offset = Math.abs(Math.round(wish)) % Math.max(1, Math.min(100_000, most - least + 1));
  return Number.isFinite(least) ? least + offset : most - offset;
}

const isUsuallyTrue = isNamed(/(^|_)(ok|success|successful|active|enabled|valid)$/);
const isUsuallyFalse = isNamed(/delet|archiv|disabl|lock|suspend|error|fail|hold|incomplete|truncated|more/);
const isFailure = isNamed(/fail|error/);
const isState = isNamed(/(state|status)$/);

function inventChoice(choices: Json[], spot: Spot): Json {
  if (!isState(spot.name)) return pick(spot, choices);
  // States come in turn, so that a filter on any of them finds something; a failure would read as the call's own.
  const calm = choices.filter((choice) => !isFailure(String(choice)));
  return calm[spot.age === 0 ? 0 : spot.index % calm.length] ?? (choices[0] as Json);
}

const typeFor = matchName<Schema["type"] & string>(
  [
    [/(^|_)(count|total|number)$/, "integer"],
    [/^(is|has)_/, "boolean"],
  ],
  "string",
);

export function inventScalar(schema: Schema, spot: Spot): Json {
  if (schema.enum?.length) return inventChoice(schema.enum, spot);
  const type = schema.type ?? typeFor(spot.name);
  if (type === "string") return inventString(schema, spot);
  if (type !== "boolean") return inventNumber(schema, spot);
  return isUsuallyTrue(spot.name) || (!isUsuallyFalse(spot.name) && spot.age > 0 && draw(spot, 2) === 0);
}
