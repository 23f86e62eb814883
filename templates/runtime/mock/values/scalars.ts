import { nounOfId, readName } from "../../../model/fields.ts";
import { isExact, type Json } from "../../../model/json.ts";
import { memoised } from "../../../model/memo.ts";
import type { Schema } from "../../../model/plan/schema.ts";
import { inventTime } from "./clock.ts";
import { type Context, draw, isNamed, matchName, ofOwner, pick } from "./context.ts";
import { fitToSchema } from "./pattern.ts";
import { inventString } from "./strings.ts";

type Maker = (context: Context, example?: number) => number;

/** Rises with the index, and has as many digits as the example. */
const id: Maker = (context, example = 0) => {
  const floor = 10 ** Math.min(14, Math.max(4, Math.floor(Math.log10(Math.abs(example) || 1))));
  return floor + (context.seed % (floor * 7)) + context.index * 37 + draw(context, 37);
};

/** Between half of a usual value and one and a half times it. What a caller has just made has nothing yet. */
const around =
  (usual: number): Maker =>
  (context, example) =>
    context.age === 0 ? 0 : Math.round(((example || usual) * (50 + draw(context, 100))) / 100);
const oneOf =
  (...choices: number[]): Maker =>
  (context, example) =>
    example ?? pick(context, choices);
const serial: Maker = (context) => context.index + 1;
const amount: Maker = (context) => 499 + 100 * draw(ofOwner(context), 120);
const other: Maker = (context, example) => example ?? 1 + draw(context, 20);

const makerFor = matchName<Maker>(
  [
    [/^(number|index|iid|position)$|_number$/, serial],
    [/(^|_)ids?$/, id],
    [/(^|_)year$/, oneOf(2023, 2024, 2025)],
    [/(^|_)month$/, (context) => 1 + draw(context, 12)],
    [/refund|discount|remaining|credited|(^|_)(tax|fees?|shipping|offset)(_|$)/, oneOf(0)],
    [/unread|unavailable|fail|error|restart|retr[iy]|attempt|pending|progress/, oneOf(0, 0, 0, 1, 2)],
    [/views|impressions/, around(5000)],
    [/price|amount|cost|balance|budget|revenue|spend|(sub|grand)_?total/, amount],
    [/(^|_)(count|total|comments)(_|$)/, around(24)],
    [/(^|_)(size|bytes)(_|$)/, around(180_000)],
    [/(^|_)(quantity|page|version|revision|generation|priority|level)$/, oneOf(1, 1, 2, 3)],
    [/replicas$/, (context) => 1 + draw(ofOwner(context), 3)],
    [/(^|_)port$/, oneOf(80, 443, 8080)],
    [/(^|_)(width|height)$/, oneOf(480, 720, 1080)],
    [/(^|_)(duration|timeout|seconds|minutes)$/, oneOf(15, 30, 45, 60)],
    [/(^|_)(rating|stars)$/, oneOf(3, 4, 5)],
    [/(^|_)lat(itude)?$/, (context) => 38 + draw(context, 9000) / 1000],
    [/(^|_)(lng|lon|longitude)$/, (context) => 2 + draw(context, 9000) / 1000],
    [/(^|_)(status|http)_code$|^code$/, oneOf(200)],
  ],
  other,
);

function wishedNumber({ description = "", type }: Schema, context: Context): number {
  const example = typeof context.example === "number" ? context.example : undefined;
  const isMoney =
    /total$/i.test(context.name) &&
    (/amount|tax|price|cost|currency/i.test(description) || (type === "number" && context.name !== "total"));
  const maker = isMoney ? amount : makerFor(context.name);
  // A low serial number would be another record's too.
  if (context.literal && example !== undefined && (maker !== serial || example > 100)) return example;
  // Whole amounts are in cents.
  return maker(context, example) / (maker === amount && type === "number" ? 100 : 1);
}

function withinBounds(wish: number, schema: Schema, context: Context): number {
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
const isUsuallyFalse = isNamed(
  /delet|archiv|disabl|lock|suspend|error|fail|hold|incomplete|truncated|more|refund|disput|cancel|restrict|expired/,
);

function inventFlag(context: Context): boolean {
  const { name, example } = context;
  if (context.literal && typeof example === "boolean") return example;
  if (isUsuallyTrue(name) || isUsuallyFalse(name) || context.age === 0) return isUsuallyTrue(name);
  return (example === true) !== (draw(context, 4) === 0);
}

const MANY_CHOICES = 20;
const isPlaceholder = isNamed(/(^|_)(unspecified|unknown|undefined)$/);
const isFailure = isNamed(/fail|error/);

function inventChoice(choices: Json[], context: Context): Json {
  const { example = null } = context;
  const isState = readName(context.name)?.meaning === "state";
  // A failure would read as the call's own.
  const calm = choices.filter((choice) => !isFailure(String(choice)));
  if (choices.includes(example) && (context.literal || (!isState && draw(context, 4, 1) > 0))) return example;
  const meant = calm.filter((choice) => !isPlaceholder(String(choice)));
  // The first few choices tend to be the usual ones.
  if (!isState) return pick(context, meant.length > 0 ? meant.slice(0, 4) : choices);
  // States come in turn, so that a filter on any of them finds something.
  return meant[context.age === 0 ? 0 : context.index % meant.length] ?? (choices[0] as Json);
}

const LISTING = /\b(one of|either|(possible|valid|allowed|supported)( \w+)? values|can be|values are)\b(.*)/is;

/** The values that a description lists in quotes, as `Value:` lines or between commas, where the schema has no enum. */
const describedChoices = memoised((description): string[] => {
  const listing = LISTING.exec(description.slice(0, 2000))?.[4] ?? "";
  const quoted =
    listing.match(/(?<=[`"'])\w[\w-]*(?=[`"'])/g) ??
    listing.match(/(?<=\s)[A-Z]\w+(?=: )/g) ??
    /^:? ((\w+, )+(or |and )?\w+)\.?$/m.exec(listing)?.[1]?.split(/, (?:or |and )?/);
  const choices = new Set(quoted?.filter((choice) => !/^(null|true|false)$/.test(choice)));
  return choices.size > 1 ? [...choices] : [];
});

const typeFor = matchName<Schema["type"] & string>(
  [
    [/(^|_)(count|total|number)$/, "integer"],
    [/^(is|has)_/, "boolean"],
  ],
  "string",
);

export function inventScalar(schema: Schema, context: Context): Json {
  if (schema.enum?.length) {
    // A long list is one of codes, such as currencies, of which the usual one is not the first.
    const usual = schema.enum.length > MANY_CHOICES ? inventString(schema, context) : undefined;
    return usual && schema.enum.includes(usual) ? usual : inventChoice(schema.enum, context);
  }
  const example = isExact(context.example) ? 0 : (context.example ?? undefined);
  const shownType = typeof example === "object" ? undefined : (example !== undefined && typeof example) || undefined;
  const type = schema.type ?? (shownType as Schema["type"]) ?? typeFor(context.name);
  if (type === "boolean") return inventFlag(context);
  const time = inventTime(schema.type ? schema : { ...schema, type }, context);
  if (type !== "string") return withinBounds(Number(time ?? wishedNumber(schema, context)), schema, context);
  if (time !== undefined) {
    const text = String(time);
    const forms = [text, text.replace("Z", ".000Z"), text.replace("Z", ""), text.slice(0, 10), String(example ?? text)];
    return fitToSchema(forms, schema, context);
  }
  const choices =
    schema.format || !schema.description || nounOfId(context.name) ? [] : describedChoices(schema.description);
  const wish = choices.length > 0 ? String(inventChoice(choices, context)) : inventString(schema, context);
  // A pattern that refuses an id of letters often takes one of digits.
  return fitToSchema(schema.pattern ? [wish, String(id(context, 1e9))] : [wish], schema, context);
}
