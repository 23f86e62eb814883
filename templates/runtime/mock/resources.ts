import { type JsonObject, toText } from "../../model/json.ts";
import type { Step } from "../../model/plan/action.ts";
import { resolve, type SchemaLookup } from "../../model/plan/schema.ts";
import { notFound } from "./answer.ts";
import { findRecord, identityFields, idOf } from "./identity.ts";
import { fieldOf, type Layout, layoutOf } from "./layout.ts";
import type { Routes, Segment } from "./routes.ts";
import { adding, type Collection, type Store } from "./store.ts";
import { plainName } from "./values/names.ts";
import { blankRecord, merged, originOf, respelled } from "./values/record.ts";

/** Enough for three pages of ten where the API pages, and one screen where it does not. */
export const startingCount = ({ paging }: Step): number => (paging && paging.style !== "none" ? 23 : 8);

/** What the automatic mocks know: the document's paths, and what callers have done. */
export interface World {
  routes: Routes;
  store: Store;
  lookup: SchemaLookup;
  /** Whether a path parameter of the request could hold this id. */
  takes(parameter: string | undefined, id: string): boolean;
}

/** A record and the address of the collection that holds it. */
export interface Found {
  address: string;
  collection: Collection;
  record: JsonObject;
}

function layoutFor(method: string, route: string, { routes, lookup }: World): Layout | undefined {
  const step = routes.step(method, route);
  return step && layoutOf(step, lookup);
}

/** Whether a reply shows the same schema as the get at a route. */
export const showsSame = ({ item }: Layout, route: string, world: World): boolean =>
  item.ref !== undefined && layoutFor("GET", route, world)?.item.ref === item.ref;

/** The step that lists the records at a route, be it only a view of them. */
function listingAt(route: string, world: World): Step | undefined {
  const { routes, lookup } = world;
  const lists = (step?: Step): step is Step => step?.risk === "read" && layoutOf(step, lookup).list;
  return (
    [routes.step("GET", route), routes.step("POST", route)].find(lists) ??
    routes.views(route).find((view) => lists(view) && showsSame(layoutOf(view, lookup), `${route}/{}`, world))
  );
}

/** The replies that show the records at a route: of its list, of its create and of its get. */
function layoutsAt(route: string, world: World): (Layout | undefined)[] {
  const listing = listingAt(route, world);
  const list = listing && layoutOf(listing, world.lookup);
  return [list, layoutFor("POST", route, world), layoutFor("GET", `${route}/{}`, world)];
}

/** Fixes a record's ids and names, so that it can be found by them whatever schema shows it. */
function settled(
  record: JsonObject,
  noun: string,
  layouts: (Layout | undefined)[],
  world: World,
  parameter?: string,
): JsonObject {
  return layouts.reduce<JsonObject>((fields, layout) => {
    if (!layout) return fields;
    const names = identityFields(layout.fields.keys(), noun, parameter);
    return merged(fields, Object.fromEntries(names.map((name) => [name, fieldOf(fields, name, layout, world.lookup)])));
  }, record);
}

/** Where a filter has an enum and its field has none, the records take the filter's values in turn. */
function filterable(list: Step, { fields }: Layout, index: number, lookup: SchemaLookup): JsonObject {
  const entries = list.operation.parameters.flatMap(({ name, schema }) => {
    const field = fields.get(name);
    const choices = resolve(schema, lookup).enum?.filter((choice) => toText(choice) !== "all") ?? [];
    return field && !resolve(field, lookup).enum && choices.length > 0 ? [[name, choices[index % choices.length]]] : [];
  });
  return Object.fromEntries(entries);
}

/** The collection at a segment, filled on first use if something lists it. */
export function collectionAt({ route, address, noun }: Segment, world: World, listing?: Step): Collection {
  const kept = world.store.get(address);
  if (kept) return kept;
  const step = listingAt(route, world) ?? listing;
  const layout = step && layoutOf(step, world.lookup);
  const made = step ? startingCount(step) : 0;
  const parameter = world.routes
    .step("GET", `${route}/{}`)
    ?.operation.parameters.findLast((some) => some.in === "path");
  const records = Array.from({ length: made }, (_, at) => {
    const index = made - 1 - at;
    const given = filterable(step as Step, layout as Layout, index, world.lookup);
    return settled(merged(blankRecord(address, noun, index, made), given), noun, [layout], world, parameter?.name);
  });
  const refs = [layout, ...layoutsAt(route, world)].flatMap((some) => some?.item.ref ?? []);
  const collection = { records, made, route, kinds: [plainName(noun), ...refs] };
  world.store.set(address, collection);
  return collection;
}

/** Adds a record that a caller made. */
export function create(segment: Segment, fields: JsonObject, layout: Layout, world: World): Found {
  const { route, address, noun } = segment;
  const before = collectionAt(segment, world);
  const layouts = [layout, ...layoutsAt(route, world)];
  const given = respelled(
    fields,
    layouts.flatMap((some) => [...(some?.fields.keys() ?? [])]),
  );
  const record = settled(merged(blankRecord(address, noun, before.made, 0), given), noun, layouts, world);
  const collection = adding(before, record);
  world.store.set(address, collection);
  return { address, collection, record };
}

/** Looks in the collection itself, then wherever else records of its kind have been listed or created. */
export function search(holder: Segment, id: string, parameter: string | undefined, world: World): Found | undefined {
  const home = collectionAt(holder, world);
  const kin = [...world.store.entries()].filter(
    ([, other]) => other.route !== home.route && other.kinds?.some((kind) => home.kinds?.includes(kind)),
  );
  for (const [address, collection] of [[holder.address, home] as const, ...kin]) {
    const record = findRecord(collection.records, id, holder.noun, parameter);
    const revived = collection === home || !home.gone?.includes(id) || originOf(record)?.age === 0;
    if (record && revived) return { address, collection, record };
  }
  return undefined;
}

/** The record that a parameter names. Where no list or create could have told the caller an id, any id is good. */
export function locate(holder: Segment, { parameter, id = "", route }: Segment, world: World): Found {
  const found = search(holder, id, parameter, world);
  if (found) return found;
  const { address, noun } = holder;
  const before = collectionAt(holder, world);
  const idsAt = (key = ""): string[] =>
    before.records.flatMap((record) => idOf(record, key) ?? []).filter((some) => world.takes(parameter, some));
  const keysOf = (layout?: Layout): string[] => identityFields(layout?.fields.keys() ?? [], noun, parameter);
  const [list, created] = layoutsAt(holder.route, world);
  // A field tells ids only if the parameter would take most of them: a slug is no use where a number is wanted.
  const key = keysOf(list ?? (holder.parameter === undefined ? created : undefined)).find(
    (field) => 2 * idsAt(field).length >= before.records.length,
  );
  if (key !== undefined || before.gone?.includes(id)) throw notFound(noun, id, idsAt(key));
  const blank = blankRecord(`${address}/${id}`, noun, 0, 1);
  const record = merged(blank, { [keysOf(layoutFor("GET", route, world))[0] ?? "id"]: id });
  const collection = adding(before, record);
  world.store.set(address, collection);
  return { address, collection, record };
}
