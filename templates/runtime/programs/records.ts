import { isId } from "../../model/fields.ts";
import { canonical, isObject, type Json, type JsonObject, parseJson, writeJson } from "../../model/json.ts";
import type { Journal } from "./journal.ts";

/** An object with fewer members is as cheap whole as projected. */
const FEW_MEMBERS = 4;
const MANY_MEMBERS = 7;

const shapeOf = (object: JsonObject): string => `${Object.keys(object).length} ${writeJson(Object.entries(object)[0])}`;

/** A reply's own records, and the large ones that they hold, such as an issue's author. */
function recordsIn(reply: Json): { record: JsonObject; isInner: boolean }[] {
  const own = [reply].flat().filter(isObject);
  const inner = own.flatMap((record) => Object.values(record).flat().filter(isObject));
  const large = inner.filter((object) => Object.keys(object).length >= MANY_MEMBERS && Object.keys(object).some(isId));
  return [...large.map((record) => ({ record, isInner: true })), ...own.map((record) => ({ record, isInner: false }))];
}

export interface Origin {
  action: string;
  /** The record stands inside one of that action's, whose columns are not meant for it. */
  isInner: boolean;
}

/** Finds the action that gave a record, if the program has left that record as it came. */
export function recordFinder(journal: Journal): (value: Json) => Origin | undefined {
  let byShape: Map<string, (Origin & { record: JsonObject })[]> | undefined;
  function index(): NonNullable<typeof byShape> {
    const records: NonNullable<typeof byShape> = new Map();
    for (const { action, value = "null" } of journal.entries.map(({ delivery }) => delivery))
      for (const found of action ? recordsIn(parseJson(value)) : []) {
        const shape = shapeOf(found.record);
        if (!records.has(shape)) records.set(shape, []);
        records.get(shape)?.push({ ...found, action: action as string });
      }
    return records;
  }
  const texts = new Map<string, Map<string, Origin>>();
  return (value) => {
    if (!isObject(value) || Object.keys(value).length < FEW_MEMBERS) return undefined;
    byShape ??= index();
    const shape = shapeOf(value);
    if (!byShape.has(shape)) return undefined;
    if (!texts.has(shape))
      texts.set(
        shape,
        new Map(
          byShape
            .get(shape)
            ?.sort((a, b) => Number(b.isInner) - Number(a.isInner))
            .map((one) => [canonical(one.record), one]),
        ),
      );
    return texts.get(shape)?.get(canonical(value));
  };
}
