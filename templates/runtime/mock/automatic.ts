import { isObject, type Json, type JsonObject, toText, valueAt, withValueAt } from "../../model/json.ts";
import { isPlural, singular } from "../../model/nouns.ts";
import { resolve, type SchemaLookup } from "../../model/plan/schema.ts";
import { plainName } from "../../model/words.ts";
import { passes } from "../call/conform.ts";
import { identityFields, idOf } from "./identity.ts";
import { type Answer, listOf, type PageRequest, pageOf } from "./pages.ts";
import { fieldNames, type ReplyShape, shown, wrapped } from "./reply-shape.ts";
import { collectionAt, create, type Found, locate, type MockState, search, showsSame } from "./resources.ts";
import { ROOT, type Segment, segmentsOf } from "./routes.ts";
import { replacing, withDeletedId } from "./store.ts";
import { blankRecord, merged, respelled } from "./values/record.ts";

/** One request, as the automatic mocks see it. */
interface Call {
  request: PageRequest;
  shape: ReplyShape;
  /** The path's last segment, and the one before it. */
  last: Segment;
  holder: Segment;
  /** What the body says of a record. */
  fields: JsonObject;
  /** The record that the nearest parameter before the last segment names. */
  parent?: Found;
}

/** A body's fields, taken out of a wrapper such as `{"note": {...}}`. */
function fieldsOf({ values: { body } }: PageRequest, { fields }: ReplyShape): JsonObject {
  if (!isObject(body)) return {};
  const [[name, inner] = [], another] = Object.entries(body);
  return respelled(isObject(inner) && !another && !fields.has(name as string) ? inner : body, fields.keys());
}

/** The inputs beside its path that a request had to give. A write's body is the record itself, and no such input. */
function requiredInputs({ step, values }: PageRequest, lookup: SchemaLookup): [name: string, value?: Json][] {
  const { parameters, body } = step.operation;
  const inQuery = parameters.filter((some) => some.required && some.in === "query").map(({ name }) => name);
  const inBody = step.risk === "read" ? (resolve(body?.schema ?? {}, lookup).required ?? []) : [];
  return [
    ...inQuery.map((name): [string, Json?] => [name, values.query?.[name]]),
    ...inBody.map((name): [string, Json?] => [name, valueAt(values.body, [name])]),
  ];
}

/** Adds what the request says of the records that it is about: their parents, and whatever else it had to give. */
function withImplied(record: JsonObject, { request, shape, last }: Call, { lookup }: MockState): JsonObject {
  const names = fieldNames(shape, lookup);
  // In `/users/{id}/posts`, the id is not a post's.
  const own = identityFields(names, last.noun);
  const parents = Object.entries(request.values.path ?? {}).filter(
    ([name]) => name !== last.parameter?.name || shape.list,
  );
  let implied = record;
  for (const [name, value] of [...parents, ...requiredInputs(request, lookup)]) {
    const field = names.find((some) => plainName(some.replace(/.*\./, "")) === plainName(name));
    if (value === undefined || field === undefined || own.includes(field)) continue;
    if (passes(value, shape.fields.get(field) ?? {}, lookup))
      implied = merged(implied, withValueAt({}, field.split("."), value));
  }
  return merged(implied, record);
}

function update({ address, collection, record }: Found, fields: JsonObject, { store }: MockState): JsonObject {
  const changed = merged(record, fields);
  store.set(address, replacing(collection, record, changed));
  return changed;
}

/** A list that requires ids cannot tell a caller which ones exist, so any that it is given are found. */
function withAskedIds(records: JsonObject[], { request, shape }: Call, { lookup }: MockState): JsonObject[] {
  const fieldOf = (input: string): string | undefined =>
    [...shape.fields.keys()].find((field) => isPlural(input) && plainName(field) === singular(plainName(input)));
  const [input = "", asked] = requiredInputs(request, lookup).find(([name]) => fieldOf(name)) ?? [];
  const key = fieldOf(input);
  if (key === undefined || !asked) return records;
  const ids = [asked].flat().flatMap((id) => toText(id).split(","));
  const unknown = ids.filter((id) => !records.some((record) => idOf(record, key) === id));
  const spare = records.filter((record) => !ids.includes(idOf(record, key) ?? ""));
  return records.map((record) => {
    const id = unknown[spare.indexOf(record)];
    return id === undefined ? record : { ...record, [key]: id };
  });
}

function list(call: Call, state: MockState): Answer {
  const { request, shape, last, holder } = call;
  const isView = !last.parameter && !holder.parameter && showsSame(shape, `${holder.route}/{}`, state);
  const { records } = collectionAt(isView ? holder : last, state, request.step);
  return listOf(
    withAskedIds(records, call, state).map((record) => withImplied(record, call, state)),
    request,
    shape,
    state.lookup,
  );
}

/** The path ends in an id. */
function onRecord({ request, shape, last, holder, fields }: Call, state: MockState): JsonObject {
  const { operation, risk } = request.step;
  const { id = "", parameter } = last;
  const puts = operation.method === "PUT" || operation.reply.status === 201;
  const mayCreate = puts && risk !== "read" && !state.routes.step("POST", holder.route);
  if (mayCreate && !search(holder, id, parameter, state)) {
    const listing = state.routes.step("GET", last.route) ?? state.routes.step("GET", holder.route) ?? request.step;
    const [key = "id"] = identityFields(state.shapeOf(listing).fields.keys(), holder.noun, parameter);
    return create(holder, { ...fields, [key]: id }, shape, state).record;
  }
  const found = locate(holder, last, state);
  if (risk === "read") return found.record;
  if (operation.method !== "DELETE") return update(found, fields, state);
  state.store.set(found.address, replacing(found.collection, found.record));
  state.store.set(holder.address, withDeletedId(collectionAt(holder, state), id));
  return found.record;
}

/** The path ends in a word: a collection to add to, an action on the parent, or a record that is one of a kind. */
function onNoun({ request, shape, last, holder, fields, parent }: Call, state: MockState): JsonObject {
  const { operation, risk } = request.step;
  const writes = risk !== "read" && operation.method !== "DELETE";
  const get = state.routes.step("GET", last.route);
  const hasRecords = ["GET", "PUT", "PATCH", "DELETE"].some((method) => state.routes.step(method, `${last.route}/{}`));
  const isCollection = hasRecords || (get ? state.shapeOf(get).list : isPlural(last.route.replace(/.*\//, "")));
  if (writes && isCollection) {
    if (operation.method === "POST") return create(last, fields, shape, state).record;
    const id = idOf(fields, identityFields(Object.keys(fields), last.noun)[0] ?? "");
    const found = id === undefined ? undefined : search(last, id, undefined, state);
    if (found) return update(found, fields, state);
  }
  if (parent && holder.parameter && showsSame(shape, holder.route, state))
    return writes ? update(parent, fields, state) : parent.record;
  const address = `${last.address}#`;
  const [before = blankRecord(address, last.noun, 0, 1, shape.examples)] = state.store.get(address)?.records ?? [];
  const record = merged(before, fields);
  if (writes && get) state.store.set(address, { records: [record], made: 1 });
  if (operation.method === "DELETE") state.store.delete(address);
  return record;
}

/** Answers by the conventions of REST: a path names a collection or a record, and the method what to do with it. */
export function answerAutomatically(request: PageRequest, state: MockState): Answer {
  const { step, values } = request;
  const segments = [ROOT, ...segmentsOf(step.operation, values.path)];
  const [last = ROOT, holder = ROOT] = segments.toReversed();
  const shape = state.shapeOf(step);
  const call: Call = { request, shape, last, holder, fields: fieldsOf(request, shape) };
  for (const [at, segment] of segments.slice(0, -1).entries())
    if (segment.parameter !== undefined) call.parent = locate(segments[at - 1] as Segment, segment, state);
  if (shape.list && step.risk === "read") return list(call, state);
  const record = withImplied((last.parameter === undefined ? onNoun : onRecord)(call, state), call, state);
  if (shape.list) return pageOf([record], request, shape, state.lookup);
  return { json: wrapped(shown(record, shape, state.lookup), shape, state.lookup) };
}
