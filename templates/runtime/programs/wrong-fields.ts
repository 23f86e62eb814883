import { isObject, type Json, own, parseJson } from "../../model/json.ts";
import { fieldsAt } from "../../model/plan/schema.ts";
import { nearest } from "../../model/suggest.ts";
import { clip } from "../../model/words.ts";
import type { Visit } from "../call/call.ts";
import { resultSchemaOf } from "../catalog/result-fields.ts";
import type { FieldRead } from "../sandbox/guest/messages.ts";
import type { Journal } from "./journal.ts";

const MOST_LINES = 4;

/** The replies that an action gave to a program. */
export const repliesOf = ({ entries }: Journal, action: string): Json[] =>
  entries.flatMap(({ delivery }) => (delivery.action === action && delivery.value ? [parseJson(delivery.value)] : []));

function objectsAt(values: Json[], [key, ...rest]: string[]): Record<string, Json>[] {
  const objects = (values as unknown[]).flat(8).filter(isObject);
  return key === undefined
    ? objects
    : objectsAt(
        objects.map((object) => own(object, key) ?? null),
        rest,
      );
}

/** A line for each object of which a program read fields that neither the document nor any reply has. */
export function wrongFields(missed: FieldRead[], journal: Journal, { catalog }: Visit): string[] {
  const places = new Map<string, FieldRead[]>();
  for (const read of missed) {
    const key = [read.action, read.onList, ...read.path].join();
    places.set(key, [...(places.get(key) ?? []), read]);
  }
  const lines = [...places.values()].flatMap((reads) => {
    const { action, path, onList } = reads[0] as FieldRead;
    const names = reads.map(({ name }) => name);
    if (onList) return `${action} gives a plain array of all items, with no ${names.join(" or ")}.`;
    const entry = catalog.find(action);
    const documented = fieldsAt(entry && resultSchemaOf(entry.action, catalog.lookup), path, catalog.lookup);
    if (names.every((name) => documented.has(name))) return [];
    const replied = new Set(objectsAt(repliesOf(journal, action), path).flatMap(Object.keys));
    const wrong = names.filter((name) => !documented.has(name) && !replied.has(name));
    if (wrong.length === 0) return [];
    const real = [...(replied.size > 0 ? replied : documented.keys())];
    const likely = wrong.flatMap((name) => nearest(name, real) ?? []);
    const list = clip([...new Set([...likely, ...real])].join(" "), 900);
    return `${[action, ...path].join(" › ")} has no field ${clip(wrong.join(" or "), 200)}. It has: ${list}`;
  });
  return lines.slice(0, MOST_LINES);
}
