import { isObject, type Json, own, parseJson, toText } from "../../model/json.ts";
import { fieldsAt } from "../../model/plan/schema.ts";
import { nearest } from "../../model/suggest.ts";
import { clip } from "../../model/words.ts";
import type { Visit } from "../call/call.ts";
import { resultSchemaOf } from "../catalog/result-fields.ts";
import { inline } from "../results/cells.ts";
import type { FieldRead } from "../sandbox/guest/messages.ts";
import type { Journal } from "./journal.ts";

const MOST_LINES = 4;

const actionsIn = ({ entries }: Journal): string[] => [
  ...new Set(entries.flatMap(({ delivery }) => delivery.action ?? [])),
];

const repliesOf = ({ entries }: Journal, action: string): Json[] =>
  entries.flatMap(({ delivery }) => (delivery.action === action && delivery.value ? [parseJson(delivery.value)] : []));

function objectsAt(values: Json[], [key, ...rest]: string[]): Record<string, Json>[] {
  const objects = (values as unknown[]).flat(8).filter(isObject);
  if (key === undefined) return objects;
  const inner = objects.map((object) => own(object, key) ?? null);
  return objectsAt(inner, rest);
}

/** The path of the first text or number that reads as `start`. Arrays add nothing to it. */
function pathOf(value: Json, start: string): string[] | undefined {
  if (!isObject(value) && !Array.isArray(value)) return toText(value).slice(0, 100) === start ? [] : undefined;
  for (const [key, member] of Object.entries(value)) {
    const rest = pathOf(member, start);
    if (rest) return Array.isArray(value) ? rest : [key, ...rest];
  }
  return undefined;
}

/** A read from a text or a number, with its place in the replies. One of the program's own making has none. */
function placed(read: FieldRead, journal: Journal): FieldRead[] {
  for (const action of actionsIn(journal)) {
    const path = pathOf(repliesOf(journal, action), read.start ?? "");
    if (path) return [{ ...read, action, path }];
  }
  return [];
}

/** A line for each place at which a program read fields that neither the document nor any reply has. */
export function wrongFields(missed: FieldRead[], journal: Journal, { catalog }: Visit): string[] {
  const places = new Map<string, FieldRead[]>();
  for (const read of missed.flatMap((each) => (each.on === "scalar" ? placed(each, journal) : each))) {
    const key = [read.action, read.on, ...read.path].join();
    places.set(key, [...(places.get(key) ?? []), read]);
  }
  const lines = [...places.values()].flatMap((reads) => {
    const { action, path, on } = reads[0] as FieldRead;
    const [entry, names] = [catalog.find(action), reads.map(({ name }) => name)];
    const place = [action, ...path].join(" › ");
    const either = (some: string[]): string => clip(some.join(" or "), 200);
    if (!entry) return [];
    if (on === "array" && path.length === 0)
      return `${action} gives a plain array of all items, with no ${either(names)}.`;
    if (on === "array") return `${place} is an array, with no ${either(names)}.`;
    const documented = fieldsAt(resultSchemaOf(entry.action, catalog.lookup), path, catalog.lookup);
    if (on === "object" && names.every((name) => documented.has(name))) return [];
    const replied = new Set(objectsAt(repliesOf(journal, action), path).flatMap(Object.keys));
    const wrong = names.filter((name) => !replied.has(name) && (on === "scalar" || !documented.has(name)));
    if (wrong.length === 0) return [];
    if (on === "scalar") return `${place} is a plain value, with no ${either(wrong)}.`;
    const real = [...(replied.size > 0 ? replied : documented.keys())];
    const likely = wrong.flatMap((name) => nearest(name, real) ?? []);
    const list = clip([...new Set([...likely, ...real])].join(" "), 900);
    return `${place} has no field ${either(wrong)}. It has: ${list || "none"}`;
  });
  return lines.slice(0, MOST_LINES).map(inline);
}

const MAKES_COPIES = /\{\s*\.\.\.|,\s*\.\.\.|Object\.assign|JSON\.parse\(\s*JSON/;
/** The name that a callback or a loop gives to each element. */
const ELEMENT = /(?:\(\s*|, *)([\w$]+)(?:,\s*[\w$]+)*\)?\s*=>|(?:const|let|var)\s+([\w$]+)\s+of\b/g;
/** What arrays, errors, matches and settled promises have. */
const BUILT_IN = /^(length|size|message|status|stack|index|groups|value|reason|headers)$/;

/**
 * A copy such as `{...issue}` reports no reads, so they are looked for in the program's text: a field of an element,
 * whose name the program does not give to anything, and which stands nowhere in any reply.
 */
export function readsOfCopies(journal: Journal, seen: FieldRead[]): FieldRead[] {
  const { code, entries } = journal;
  if (!MAKES_COPIES.test(code)) return [];
  const elements = new Set([...code.matchAll(ELEMENT)].map((match) => match[1] ?? match[2]));
  const given = new Set(code.match(/(?<![\w$]|[^.]\.)[\w$]+|(?<=\.)[\w$]+(?=\s*(?:\?\?|\|\|)?=[^=])/g));
  const names = [...code.matchAll(/(?<![\w$."'`/])([\w$]+)\??\.([a-z_][\w$]*)(?![\w$(])/gi)]
    .flatMap(([, element, name = ""]) => (elements.has(element) ? name : []))
    .filter((name) => !given.has(name) && !BUILT_IN.test(name) && !seen.some((read) => read.name === name));
  const isReplied = (name: string): boolean =>
    entries.some(({ delivery }) => [delivery.value, delivery.columns].some((text) => text?.includes(`"${name}"`)));
  // Whose record was copied is not known, so the action that gave the most is named.
  const [largest] = entries.toSorted((a, b) => (b.delivery.value?.length ?? 0) - (a.delivery.value?.length ?? 0));
  const action = largest?.delivery.action;
  return [...new Set(names)].flatMap((name) =>
    action && !isReplied(name) ? { action, path: [], name, on: "object" } : [],
  );
}
