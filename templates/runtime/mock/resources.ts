import { type JsonObject, toText, valueAt, withValueAt } from "../../model/json.ts";
import type { Step } from "../../model/plan/action.ts";
import type { Parameter } from "../../model/plan/operation.ts";
import { resolve, type SchemaLookup } from "../../model/plan/schema.ts";
import { plainName } from "../../model/words.ts";
import { passes } from "../call/conform.ts";
import { findRecord, identityFields, idOf, isOffered, notFound } from "./identity.ts";
import { fieldNames, fieldOf, type ReplyShape } from "./reply-shape.ts";
import type { Routes, Segment } from "./routes.ts";
import { adding, type Collection, type Store } from "./store.ts";
import { blankRecord, merged, originOf, respelled } from "./values/record.ts";

/** Enough for three pages of ten where the API pages. Elsewhere one screen, or just the records of a full example. */
export function startingCount({ paging }: Step, examples: unknown[] = []): number {
  if (paging && paging.style !== "none") return 23;
  return examples.length > 1 ? examples.length : 8;
}

/** What the automatic mocks know: the document's paths, and what callers have done. */
export interface MockState {
  routes: Routes;
  store: Store;
  lookup: SchemaLookup;
  shapeOf(step: Step): ReplyShape;
}

/** A record and the address of the collection that holds it. */
export interface Found {
  address: string;
  collection: Collection;
  record: JsonObject;
}

function shapeFor(method: string, route: string, { routes, shapeOf }: MockState): ReplyShape | undefined {
  const step = routes.step(method, route);
  return step && shapeOf(step);
}

/** Whether a reply shows the same schema as the get at a route. */
export const showsSame = ({ item }: ReplyShape, route: string, state: MockState): boolean =>
  item.ref !== undefined && shapeFor("GET", route, state)?.item.ref === item.ref;

/** The step that lists the records at a route, be it only a view of them. */
function listingAt(route: string, state: MockState): Step | undefined {
  const { routes, shapeOf } = state;
  const lists = (step?: Step): step is Step => step?.risk === "read" && shapeOf(step).list;
  return (
    [routes.step("GET", route), routes.step("POST", route)].find(lists) ??
    routes.views(route).find((view) => lists(view) && showsSame(shapeOf(view), `${route}/{}`, state))
  );
}

/** The replies that show the records at a route: of its list, of its create and of its get. */
function shapesAt(route: string, state: MockState): (ReplyShape | undefined)[] {
  const listing = listingAt(route, state);
  const list = listing && state.shapeOf(listing);
  return [list, shapeFor("POST", route, state), shapeFor("GET", `${route}/{}`, state)];
}

/** Fixes a record's ids and names, so that it can be found by them whatever schema shows it. */
function settled(
  record: JsonObject,
  noun: string,
  shapes: (ReplyShape | undefined)[],
  state: MockState,
  parameter?: Parameter,
): JsonObject {
  return shapes.reduce<JsonObject>((before, shape) => {
    if (!shape) return before;
    let fields = before;
    for (const name of identityFields(fieldNames(shape, state.lookup), noun, parameter)) {
      const [outer = "", ...inner] = shape.fields.has(name) ? [name] : name.split(".");
      const value = valueAt(fieldOf(fields, outer, shape, state.lookup), inner) ?? null;
      fields = merged(fields, withValueAt({}, [outer, ...inner], value));
    }
    return fields;
  }, record);
}

/** Where a filter has an enum and its field has none, the records take the filter's values in turn. */
function filterable(list: Step, { fields }: ReplyShape, index: number, lookup: SchemaLookup): JsonObject {
  const entries = list.operation.parameters.flatMap(({ name, schema }) => {
    const field = fields.get(name);
    const choices = resolve(schema, lookup).enum?.filter((choice) => toText(choice) !== "all") ?? [];
    return field && !resolve(field, lookup).enum && choices.length > 0 ? [[name, choices[index % choices.length]]] : [];
  });
  return Object.fromEntries(entries);
}

/** The collection at a segment, filled on first use if something lists it. */
export function collectionAt({ route, address, noun }: Segment, state: MockState, listing?: Step): Collection {
  const kept = state.store.get(address);
  if (kept) return kept;
  const step = listingAt(route, state) ?? listing;
  const shape = step && state.shapeOf(step);
  const examples = shape?.examples ?? [];
  const made = step ? startingCount(step, examples) : 0;
  const parameter = state.routes
    .step("GET", `${route}/{}`)
    ?.operation.parameters.findLast((some) => some.in === "path");
  const records = Array.from({ length: made }, (_, at) => {
    const index = made - 1 - at;
    const given = at < examples.length ? {} : filterable(step as Step, shape as ReplyShape, index, state.lookup);
    return settled(merged(blankRecord(address, noun, index, made, examples), given), noun, [shape], state, parameter);
  });
  const refs = [shape, ...shapesAt(route, state)].flatMap((some) => some?.item.ref ?? []);
  const collection = { records, made, route, kinds: [plainName(noun), ...refs] };
  state.store.set(address, collection);
  return collection;
}

/** Adds a record that a caller made. */
export function create(segment: Segment, fields: JsonObject, shape: ReplyShape, state: MockState): Found {
  const { route, address, noun } = segment;
  const before = collectionAt(segment, state);
  const shapes = [shape, ...shapesAt(route, state)];
  const given = respelled(
    fields,
    shapes.flatMap((some) => [...(some?.fields.keys() ?? [])]),
  );
  const record = settled(merged(blankRecord(address, noun, before.made, 0), given), noun, shapes, state);
  const collection = adding(before, record);
  state.store.set(address, collection);
  return { address, collection, record };
}

/** Looks in the collection itself, then wherever else records of its kind have been listed or created. */
export function search(
  holder: Segment,
  id: string,
  parameter: Parameter | undefined,
  state: MockState,
): Found | undefined {
  const direct = collectionAt(holder, state);
  const others = [...state.store.entries()].filter(
    ([, other]) => other.route !== direct.route && other.kinds?.some((kind) => direct.kinds?.includes(kind)),
  );
  for (const [address, collection] of [[holder.address, direct] as const, ...others]) {
    const record = findRecord(collection.records, id, holder.noun, parameter);
    const revived = collection === direct || !direct.deleted?.includes(id) || originOf(record)?.age === 0;
    if (record && revived) return { address, collection, record };
  }
  return undefined;
}

/** The record that a parameter names. An id that the document offers is good, and so is any where no list tells of ids. */
export function locate(holder: Segment, { parameter, id = "", route }: Segment, state: MockState): Found {
  const found = search(holder, id, parameter, state);
  if (found) return found;
  const { address, noun } = holder;
  const { lookup } = state;
  const before = collectionAt(holder, state);
  const idsAt = (key = ""): string[] =>
    before.records
      .flatMap((record) => idOf(record, key) ?? [])
      .filter((some) => passes(some, parameter?.schema ?? {}, lookup));
  const keysOf = (shape?: ReplyShape): string[] =>
    identityFields(shape ? fieldNames(shape, lookup) : [], noun, parameter);
  const [list] = shapesAt(holder.route, state);
  const single = shapeFor("GET", route, state);
  // A field tells ids only if the parameter would take most of them: a slug is no use where a number is wanted.
  const key = keysOf(list).find((field) => 2 * idsAt(field).length >= before.records.length);
  const shownAs = keysOf(single).find((field) => idOf(single?.examples[0], field) === id);
  const isUnknown = key !== undefined && shownAs === undefined && !isOffered(id, parameter, lookup);
  if (isUnknown || before.deleted?.includes(id)) throw notFound(noun, id, idsAt(key));
  const blank = blankRecord(`${address}/${id}`, noun, 0, 1, shownAs === undefined ? undefined : single?.examples);
  const field = shownAs ?? key ?? keysOf(single)[0] ?? "id";
  const record = merged(blank, withValueAt({}, field.split("."), id));
  const collection = adding(before, record);
  state.store.set(address, collection);
  return { address, collection, record };
}
