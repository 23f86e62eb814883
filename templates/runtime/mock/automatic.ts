import pluralize from "pluralize";
import { isObject, type JsonObject } from "../../model/json.ts";
import type { Answer } from "./answer.ts";
import { wrapped } from "./envelope.ts";
import { filtered } from "./filters.ts";
import { identityFields, idOf } from "./identity.ts";
import { type Layout, layoutOf, shown } from "./layout.ts";
import { type PageRequest, pageOf } from "./pages.ts";
import { collectionAt, create, type Found, locate, search, showsSame, type World } from "./resources.ts";
import { ROOT, type Segment, segmentsOf } from "./routes.ts";
import { burying, replacing } from "./store.ts";
import { blankRecord, merged, respelled } from "./values/record.ts";

/** One request, as the automatic mocks see it. */
interface Call {
  request: PageRequest;
  layout: Layout;
  /** The path's last segment, and the one before it. */
  last: Segment;
  holder: Segment;
  /** What the body says of a record. */
  fields: JsonObject;
  /** The record that the nearest parameter before the last segment names. */
  parent?: Found;
}

/** A body's fields, taken out of a wrapper such as `{"note": {...}}`. */
function fieldsOf({ values: { body } }: PageRequest, { fields }: Layout): JsonObject {
  if (!isObject(body)) return {};
  const [[name, inner] = [], another] = Object.entries(body);
  return respelled(isObject(inner) && !another && !fields.has(name as string) ? inner : body, fields.keys());
}

/** What the request says of the records that it is about: their parents, and whatever else it had to give. */
function context({ request: { step, values }, layout, last }: Call): JsonObject {
  const given = step.operation.parameters.flatMap(({ name, in: place, required }) => {
    const value = values[place]?.[name];
    const names = place === "path" && (name !== last.parameter || layout.list);
    return value !== undefined && (names || (place === "query" && required)) ? [[name, value]] : [];
  });
  const fields = respelled(Object.fromEntries(given), layout.fields.keys());
  // In `/users/{id}/posts`, the id is not a post's.
  const own = identityFields(Object.keys(fields), last.noun);
  return Object.fromEntries(Object.entries(fields).filter(([name]) => layout.fields.has(name) && !own.includes(name)));
}

function update({ address, collection, record }: Found, fields: JsonObject, { store }: World): JsonObject {
  const changed = merged(record, fields);
  store.set(address, replacing(collection, record, changed));
  return changed;
}

function list(call: Call, world: World): Answer {
  const { request, layout, last, holder } = call;
  const isView = !last.parameter && !holder.parameter && showsSame(layout, `${holder.route}/{}`, world);
  const given = context(call);
  const records = collectionAt(isView ? holder : last, world, request.step).records.map((record) => ({
    ...given,
    ...record,
  }));
  return pageOf(filtered(records, request, layout, world.lookup), request, layout, world.lookup);
}

/** The path ends in an id. */
function onRecord({ request, layout, last, holder, fields }: Call, world: World): JsonObject {
  const { operation, risk } = request.step;
  const { id = "", parameter = "" } = last;
  const puts = operation.method === "PUT" || operation.reply.status === 201;
  const mayCreate = puts && risk !== "read" && !world.routes.step("POST", holder.route);
  if (mayCreate && !search(holder, id, parameter, world)) {
    const listing = world.routes.step("GET", last.route) ?? world.routes.step("GET", holder.route) ?? request.step;
    const [key = "id"] = identityFields(layoutOf(listing, world.lookup).fields.keys(), holder.noun, parameter);
    return create(holder, { ...fields, [key]: id }, layout, world).record;
  }
  const found = locate(holder, last, world);
  if (risk === "read") return found.record;
  if (operation.method !== "DELETE") return update(found, fields, world);
  world.store.set(found.address, replacing(found.collection, found.record));
  world.store.set(holder.address, burying(collectionAt(holder, world), id));
  return found.record;
}

/** The path ends in a word: a collection to add to, an action on the parent, or a record that is one of a kind. */
function onNoun({ request, layout, last, holder, fields, parent }: Call, world: World): JsonObject {
  const { operation, risk } = request.step;
  const writes = risk !== "read" && operation.method !== "DELETE";
  const get = world.routes.step("GET", last.route);
  const hasRecords = ["GET", "PUT", "PATCH", "DELETE"].some((method) => world.routes.step(method, `${last.route}/{}`));
  const isCollection = hasRecords || (get ? layoutOf(get, world.lookup).list : pluralize.isPlural(last.noun));
  if (writes && isCollection) {
    if (operation.method === "POST") return create(last, fields, layout, world).record;
    const id = idOf(fields, identityFields(Object.keys(fields), last.noun)[0] ?? "");
    const found = id === undefined ? undefined : search(last, id, undefined, world);
    if (found) return update(found, fields, world);
  }
  if (parent && holder.parameter && showsSame(layout, holder.route, world))
    return writes ? update(parent, fields, world) : parent.record;
  const address = `${last.address}#`;
  const [before = blankRecord(address, last.noun, 0, 1)] = world.store.get(address)?.records ?? [];
  const record = merged(before, fields);
  if (writes && get) world.store.set(address, { records: [record], made: 1 });
  if (operation.method === "DELETE") world.store.delete(address);
  return record;
}

/** Answers by the conventions of REST: a path names a collection or a record, and the method what to do with it. */
export function answerAutomatically(request: PageRequest, world: World): Answer {
  const { step, values } = request;
  const segments = [ROOT, ...segmentsOf(step.operation.path, values.path)];
  const [last = ROOT, holder = ROOT] = segments.toReversed();
  const layout = layoutOf(step, world.lookup);
  const call: Call = { request, layout, last, holder, fields: fieldsOf(request, layout) };
  for (const [at, segment] of segments.slice(0, -1).entries())
    if (segment.parameter !== undefined) call.parent = locate(segments[at - 1] as Segment, segment, world);
  if (layout.list && step.risk === "read") return list(call, world);
  const record = { ...context(call), ...(last.parameter === undefined ? onNoun : onRecord)(call, world) };
  if (layout.list) return pageOf([record], request, layout, world.lookup);
  return { json: wrapped(shown(record, layout, world.lookup), layout, world.lookup) };
}
