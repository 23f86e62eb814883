import { isObject, type Json, type JsonObject } from "../../model/json.ts";
import { MARK } from "../http/secrets.ts";
import type { Reason, Rules } from "./rules.ts";

/** A place in a reply. All the records of a list share their places, so each field is judged once. */
interface Place {
  path: string;
  reason?: Reason;
  members: Map<string, Place>;
}

interface Masking {
  rules: Rules;
  /** In an API's refusal, `password: "is too short"` is an explanation and no password. */
  sparesProse?: boolean;
  /** Receives every value that is hidden. */
  found?: Json[];
}

/** What says that there is no secret, or that the API has masked it already. */
const BLANK = /^(?:[*•]*|true|false|yes|no|none|null)$/i;

export function holdsSecret(value: Json, reason: Reason, sparesProse = false): boolean {
  if (value === null) return false;
  if (reason === "listed") return true;
  if (Array.isArray(value)) return value.some((element) => holdsSecret(element, reason, sparesProse));
  if (typeof value === "boolean") return false;
  if (isObject(value)) return reason === "marked" && !sparesProse;
  if (typeof value !== "string") return reason === "marked" || reason === "password";
  if (BLANK.test(value) || (sparesProse && / .* |^is /.test(value) && !value.startsWith("-----"))) return false;
  // A token may also be a currency's symbol, or a piece of a text.
  return reason !== "token" || !/^\W?\p{L}{0,5}$/u.test(value);
}

/** Whether a text that recurs elsewhere is surely a copy, and not the same word or date by chance. */
const isDistinctive = (value: Json): value is string =>
  typeof value === "string" && value.length >= 8 && !/^\p{L}+$|^\d{4}-\d\d-\d\d/u.test(value) && value !== MARK;

/** The same value where no member changes, so a reply without secrets is never copied. */
export function withMembers(value: Json, change: (member: Json, key?: string) => Json): Json {
  if (Array.isArray(value)) {
    const elements = value.map((element) => change(element));
    return elements.some((element, at) => element !== value[at]) ? elements : value;
  }
  if (!isObject(value)) return value;
  let copy: JsonObject | undefined;
  for (const key of Object.keys(value)) {
    const member = change(value[key] as Json, key);
    if (member === value[key]) continue;
    copy ??= { ...value };
    copy[key] = member;
  }
  return copy ?? value;
}

/** A record may repeat its secret, as in a URL that embeds the password. */
function withoutCopies(value: Json, secrets: string[]): Json {
  if (typeof value !== "string") return withMembers(value, (member) => withoutCopies(member, secrets));
  return secrets.reduce((text, secret) => (text.includes(secret) ? text.replaceAll(secret, MARK) : text), value);
}

/** Looking for copies takes time for each secret, so it stops at this many for one record. */
const MOST_COPIED = 16;

export function withoutCopiesOf(hidden: Json[], value: Json): Json {
  const secrets = hidden.length > MOST_COPIED ? [] : hidden.filter(isDistinctive);
  return secrets.length > 0 ? withoutCopies(value, secrets) : value;
}

/** The value with a mark in place of each hidden field. */
export function mask(json: Json, { rules, sparesProse, found = [] }: Masking): Json {
  function placeOf(parent: Place, name: string): Place {
    let place = parent.members.get(name);
    if (place) return place;
    const path = parent.path ? `${parent.path}.${name}` : name;
    place = { path, reason: rules(name, path), members: new Map() };
    parent.members.set(name, place);
    return place;
  }

  function visit(value: Json, place: Place): Json {
    if (typeof value !== "object") return value;
    const start = found.length;
    const masked = withMembers(value, (member, key) => {
      if (key === undefined) return visit(member, place);
      const inner = placeOf(place, key);
      const reason = inner.reason ?? (/^value$/i.test(key) ? reasonForValue(value as JsonObject, place) : undefined);
      if (!reason || !holdsSecret(member, reason, sparesProse)) return visit(member, inner);
      found.push(member);
      return MARK;
    });
    return masked === value || Array.isArray(value) ? masked : withoutCopiesOf(found.slice(start), masked);
  }

  /** `{password: {value}}` and `{name: "DB_PASSWORD", value}` name their secret beside it. */
  function reasonForValue(pair: JsonObject, place: Place): Reason | undefined {
    const name = pair.name ?? pair.key ?? pair.Name ?? pair.Key;
    return place.reason ?? (typeof name === "string" ? placeOf(place, name).reason : undefined);
  }

  return visit(json, { path: "", members: new Map() });
}
