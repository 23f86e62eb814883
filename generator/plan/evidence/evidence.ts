import { isId, nounOfId } from "../../../templates/model/fields.ts";
import type { Step } from "../../../templates/model/plan/action.ts";
import type { Operation, Parameter } from "../../../templates/model/plan/operation.ts";
import { ownFields } from "../../../templates/model/plan/own-fields.ts";
import { resolve, type SchemaLookup } from "../../../templates/model/plan/schema.ts";
import { slotsOf } from "../../../templates/model/plan/slots.ts";
import { plainName } from "../../../templates/model/words.ts";
import { partition } from "../../base/tally.ts";
import type { ApiOperation } from "../../openapi/api.ts";
import { planList } from "../paging/paging.ts";
import { mainFieldsOf, type Uses } from "./main-fields.ts";
import { collectionOf, type RecordType, recordOf, routeOf } from "./record.ts";
import { type Taken, takenField } from "./taken-field.ts";

/** A path parameter, and the collection from which it picks one member. */
interface Selector {
  collection: string;
  parameter: Parameter;
  /** The parameters before it in the path. */
  parents: string[];
  operation: Operation;
}

function selectorsOf(operation: Operation): Selector[] {
  return operation.parameters.flatMap((parameter, place, all) => {
    const at = parameter.in === "path" ? operation.path.indexOf(`/{${parameter.name}}`) : -1;
    if (at < 0) return [];
    const parents = all.slice(0, place).map(({ name }) => name);
    return [{ collection: routeOf(operation.path.slice(0, at)), parameter, parents, operation }];
  });
}

/** The operations of a document, indexed by how they bear on one another. */
function indexOf(operations: ApiOperation[], lookup: SchemaLookup) {
  const members = operations.filter(({ method, path }) => method === "GET" && routeOf(path).endsWith("/{}"));
  const required = operations.flatMap((operation) => slotsOf(operation, lookup).filter((slot) => slot.required));
  const links = operations.flatMap((operation) => operation.links ?? []);
  return {
    lookup,
    routes: new Map(operations.map((operation) => [`${operation.method} ${routeOf(operation.path)}`, operation])),
    selectors: partition(operations.flatMap(selectorsOf), ({ collection }) => collection),
    /** The reads of one record, by the shared schema that they give. */
    reads: partition(members, ({ reply }) => reply.schema?.ref ?? ""),
    required: partition(required, ({ name }) => plainName(name)),
    links: partition(links, ({ operation }) => operation),
    records: new Map<string, RecordType | undefined>(),
  };
}

type Index = ReturnType<typeof indexOf>;

/** What a collection holds, by the read of one member or else by its list. */
function recordIn(collection: string, { routes, records, lookup }: Index): RecordType | undefined {
  if (!records.has(collection)) {
    const read = routes.get(`GET ${collection}/{}`);
    const list = routes.get(`GET ${collection}`);
    const member = read && recordOf(read, undefined, lookup);
    records.set(
      collection,
      member?.fields.length ? member : list && recordOf(list, planList(list, lookup).list, lookup),
    );
  }
  return records.get(collection);
}

/** The field that an OpenAPI link gives to a parameter. */
function linkedField({ method, path }: Operation, { name }: Parameter, { routes, links }: Index): string | undefined {
  const { id = "" } = routes.get(`${method} ${routeOf(path)}`) ?? {};
  const toIt = [id, `${method} ${path}`].flatMap((target) => links.get(target) ?? []);
  return toIt.find(({ parameter }) => parameter === name)?.field;
}

function takenBy({ operation, parameter }: Selector, record: RecordType, index: Index): Taken | undefined {
  const linked = linkedField(operation, parameter, index);
  if (record.fields.some(({ name }) => name === linked)) return { field: linked as string };
  return takenField(parameter.name, resolve(parameter.schema, index.lookup), record);
}

/** Where paths show no member, a required input that is named after the record tells what finds one. */
function takenByName(record: RecordType, { required, lookup }: Index): string[] {
  const { nouns, fields } = record;
  if (fields.some(({ stem }) => isId(stem))) return [];
  const candidates = fields.filter(({ stem, schema }) => !schema.enum && schema.type !== "boolean" && !nounOfId(stem));
  const named = candidates.filter(({ stem }) => nouns.some((noun) => required.has(`${noun}_${stem}`)));
  const inputs = nouns.flatMap((noun) => required.get(noun)?.slice(0, 3) ?? []);
  const described = inputs.flatMap(
    ({ name, schema }) => takenField(name, resolve(schema, lookup), record)?.field ?? [],
  );
  return [...named.map(({ name }) => name), ...described];
}

function usesOf(operation: Operation, record: RecordType, index: Index): Uses {
  const { routes, selectors, reads, lookup } = index;
  const own = collectionOf(operation.path);
  const others = (record.ref === undefined ? [] : (reads.get(record.ref) ?? [])).map(({ path }) => collectionOf(path));
  const collections = [...new Set([own, ...others])];
  const first = collections.flatMap((collection) => {
    const all = selectors.get(collection) ?? [];
    return all.find((selector) => routeOf(selector.operation.path) === `${collection}/{}`) ?? all[0] ?? [];
  });
  const byPath = first.flatMap((selector) => takenBy(selector, record, index)?.field ?? []);
  const taken = byPath.length > 0 ? byPath : takenByName(record, index);
  // A list across parents, such as all of a cluster's namespaces, must also tell each record's parent.
  const parents = first.flatMap((selector) => selector.parents).filter((name) => !operation.path.includes(`{${name}}`));

  const bodies = collections.flatMap((collection) => routes.get(`POST ${collection}`)?.body?.schema ?? []);
  const given = ownFields(bodies[0], lookup).filter(({ schema }) => !schema.readOnly);
  const lists = [operation, ...collections.flatMap((collection) => routes.get(`GET ${collection}`) ?? [])];
  const filters = lists.flatMap(({ parameters }) => parameters.filter((parameter) => parameter.in === "query"));
  return {
    taken: [...new Set(taken)].slice(0, 2),
    parents: parents.map(plainName),
    created: new Map(given.map(({ name, required }) => [plainName(name.replace(/.*\./, "")), required])),
    filters: new Map(filters.map(({ name, schema }) => [plainName(name), resolve(schema, lookup)])),
  };
}

function withTakes(operation: Operation, index: Index): Parameter[] {
  const selectors = selectorsOf(operation);
  return operation.parameters.map((parameter) => {
    const selector = selectors.find((one) => one.parameter === parameter);
    const record = selector && recordIn(selector.collection, index);
    const taken = record && takenBy(selector, record, index);
    const takes = linkedField(operation, parameter, index) ?? (taken?.isNews ? taken.field : undefined);
    return takes === undefined || takes === parameter.name ? parameter : { ...parameter, takes };
  });
}

/** Adds to steps what the rest of the document shows: the main fields of each result, and the field that each input takes. */
export function addEvidence(steps: Step[], operations: ApiOperation[], lookup: SchemaLookup): void {
  const index = indexOf(operations, lookup);
  for (const step of steps) {
    const { operation, list } = step;
    const record = recordOf(operation, list, lookup);
    const main = record.fields.length > 0 ? mainFieldsOf(record, usesOf(operation, record, index)) : undefined;
    if (main) step.main = main;
    operation.parameters = withTakes(operation, index);
  }
}
