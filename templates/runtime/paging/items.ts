import { plainPath, valueOrNull } from "../../model/expression.ts";
import { isIdentity } from "../../model/fields.ts";
import { isObject, type Json, valueAt } from "../../model/json.ts";
import { type Action, lastStep, type Step } from "../../model/plan/action.ts";
import { findList, namedList } from "../../model/plan/lists.ts";
import { Refusal } from "../../model/refusal.ts";
import { clip } from "../../model/words.ts";
import { reportedIn } from "../http/failure.ts";
import { entriesOf } from "./maps.ts";

export interface Items {
  items: Json[];
  /** Where they stand in the reply. Absent when an expression or a map made them. */
  path?: string[];
}

/** The items of a reply, if it is a list. Where `step.list` finds none, the reply decides: documents are often wrong. */
export function itemsOf({ list, paging, operation }: Step, json: Json): Items | undefined {
  if (list !== undefined) {
    const items = valueOrNull(list, json);
    if (Array.isArray(items)) return { items, path: plainPath(list) };
  }
  const paged = paging?.position !== undefined;
  const path = findList(json, paged) ?? (paged ? namedList(operation, json) : undefined);
  return path && { items: valueAt(json, path) as Json[], path };
}

/** The path of a map that is the reply, or the only object of an envelope. A filter also reaches a record's only map. */
export function findMap(json: Json, filtered = false): string[] | undefined {
  if (entriesOf(json)) return [];
  const members = Object.entries(isObject(json) ? json : {});
  if (!filtered && (members.length > 4 || members.some(([name]) => isIdentity(name)))) return undefined;
  const [inner, ...more] = members.filter(([, value]) => (filtered ? entriesOf(value) : [value].flat().some(isObject)));
  return inner && more.length === 0 && entriesOf(inner[1]) ? [inner[0]] : undefined;
}

/** The items that a result lists. A map's entries count, unless the annotation file's expressions read the reply whole. */
export function shownItems(action: Action, json: Json, filtered = false): Items | undefined {
  const step = lastStep(action);
  const found = itemsOf(step, json);
  const path = found || action.columns || step.failed ? undefined : findMap(json, filtered);
  return path ? { items: entriesOf(valueAt(json, path)) ?? [] } : found;
}

/** The items of a later page, which has them where the first had. */
export function laterItems(step: Step, json: Json, path: string[] | undefined): Items | undefined {
  const map = path || itemsOf(step, json) ? undefined : findMap(json, true);
  const items = path ? valueAt(json, path) : map && entriesOf(valueAt(json, map));
  return Array.isArray(items) ? { items, path } : path ? undefined : itemsOf(step, json);
}

/** The lists of objects that a record holds, directly or in one of its objects, longest first. */
export function innerLists(json: Json, isItem: (value: Json | undefined) => boolean = isObject): Required<Items>[] {
  const within = (value: Json, path: string[]): Required<Items>[] => {
    if (Array.isArray(value)) return path.length > 0 && isItem(value[0]) ? [{ items: value, path }] : [];
    if (!isObject(value) || path.length === 2) return [];
    return Object.entries(value).flatMap(([key, inner]) => (isAside(key) ? [] : within(inner, [...path, key])));
  };
  return within(json, []).sort((a, b) => b.items.length - a.items.length);
}

const isAside = (key: string): boolean => /^_?links?$/.test(key);

/** A page with errors beside its data may lack items. Only their messages are quoted, since the rest may be hidden. */
export function refusePartlyFailed(step: Step, json: Json): void {
  const errors = isObject(json) && step.failed === undefined ? reportedIn(step, json) : [];
  if (errors.length === 0) return;
  const said = errors.map((error) =>
    isObject(error) ? (error.message ?? error.detail ?? error.title ?? error.error ?? error.code) : error,
  );
  const reason = said.filter((each) => typeof each !== "object").join("; ");
  throw new Refusal(`A page of the list partly failed: ${clip(reason, 600) || "the API gave errors"}`);
}
