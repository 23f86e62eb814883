// What becomes of a null, an empty list or an empty object among a call's inputs.

import { CHANGING } from "../../model/effects.ts";
import { isId } from "../../model/fields.ts";
import { isObject, type Json, own } from "../../model/json.ts";
import { isPlural } from "../../model/nouns.ts";
import type { Action, Step } from "../../model/plan/action.ts";
import { isMergePatch, isRaw } from "../../model/plan/bodies.ts";
import type { Body, Operation, Place, Target } from "../../model/plan/operation.ts";
import { resolve, type Schema, type SchemaLookup, variantsOf } from "../../model/plan/schema.ts";
import { wordsOf } from "../../model/words.ts";
import { type Context, WrongCall } from "./conform.ts";

type Described = Pick<Action, "description">;

const MAKING = /^(?:add|create|insert|invite|register|send|submit)$/;

/** The words of a path's last segment, and the verb of the action's description. */
const wordsAbout = ({ operation: { path } }: Step, { description = "" }: Described): string[] => [
  ...wordsOf(path.replace(/.*\/(?=[^/])/, "")),
  wordsOf(description)[0]?.replace(/s$/, "") ?? "",
];

/** Whether a write may be about values that are stored already, and not only about new ones. */
function changesStored(step: Step, action: Described): boolean {
  const { method, path, reply } = step.operation;
  if (step.overwrites || method === "PUT" || method === "PATCH") return true;
  const words = wordsAbout(step, action);
  if (words.some((word) => CHANGING.has(word) && !MAKING.test(word))) return true;
  return reply.status !== 201 && !words.some((word) => MAKING.test(word)) && /\}\/?$/.test(path);
}

/** A POST that answers 201, says that it makes something, or goes to a collection and says nothing else. */
function isCreate(step: Step, action: Described): boolean {
  const { method, path, reply } = step.operation;
  if (method !== "POST" || step.risk !== "write" || changesStored(step, action)) return false;
  const isCollection = isPlural(/\/([a-z]+)\/?$/i.exec(path)?.[1] ?? "") && !action.description;
  return reply.status === 201 || isCollection || wordsAbout(step, action).some((word) => MAKING.test(word));
}

/** Whether an input may pick the records that a write is about. */
const mayPick = (name: string): boolean =>
  isId(name) || /^(?:ids|filters?|where|query|q)$/.test(wordsOf(name).at(-1) ?? "");

/**
 * What a null means where the schema allows none. As a rule it is "not given", but that would leave a stored field
 * uncleared, or take a filter off a write.
 */
export function nullsAt(action: Action, step: Step, place: Place, body: Body | undefined): Context["nulls"] {
  if (step.risk === "read" || place === "header" || place === "cookie") return undefined;
  if (place !== "body") return isCreate(step, action) ? undefined : "refuse";
  if (body && isMergePatch(body)) return "send";
  return step.risk === "destructive" || changesStored(step, action) ? "refuse" : undefined;
}

/** A parameter that may be null is then left off (RFC 6570), but not where that could widen a write. */
export function isLeftOff(step: Step, [place, name = ""]: Target, value: Json, action: Described = {}): boolean {
  if (value !== null || place === "body" || step.risk === "destructive") return false;
  if (step.risk === "read" || place !== "query" || isCreate(step, action)) return true;
  // Beside the body of an update to one record, a parameter is an option and no filter.
  const { method, path, body } = step.operation;
  const rest = wordsOf(path.replace(/.*\}/, ""));
  const isMany = rest.some((word) => isPlural(word) || /^(?:all|batch|bulk|many)$/.test(word));
  return !!body && (method !== "POST" || rest.length === 0) && !isMany && !mayPick(name);
}

/** A form cannot spell an empty list, an empty object or a null. The empty text clears a field where its schema allows. */
export function spelledEmpty(value: Json, schema: Schema, lookup: SchemaLookup, clearsWithNull: boolean): Json {
  const variants = variantsOf(schema, lookup);
  const offersEmpty = variants.some((variant) => variant.enum?.includes(""));
  if (value === null) return clearsWithNull && (offersEmpty || resolve(schema, lookup).nullable) ? "" : value;
  if (typeof value === "object" && Object.keys(value).length === 0) return offersEmpty ? "" : value;
  if (!isObject(value)) return value;
  const members = Object.entries(value).map(([key, member]) => {
    const inner = variants.flatMap(({ properties, values }) => own(properties, key) ?? (values || []));
    return [key, spelledEmpty(member, { variants: inner }, lookup, clearsWithNull)];
  });
  return Object.fromEntries(members);
}

/** Outside JSON, a null or an empty list or object is written as nothing, which an API may take for "all" or "as it is". */
export function refuseUnsendable(operation: Operation, [place, name, ...deeper]: Target, value: Json): void {
  const { parameters, body } = operation;
  if (place === "body" && /^(?:json|yaml|lines|xml)$/.test(body?.kind ?? "json")) return;
  if (name === undefined && value !== null) {
    for (const [key, member] of isObject(value) && body && !isRaw(body) ? Object.entries(value) : [])
      refuseUnsendable(operation, [place, key], member);
    return;
  }
  const encoding =
    place === "body" ? own(body?.encoding, name ?? "") : parameters.find((p) => p.in === place && p.name === name);
  const isStyled = (encoding?.style ?? encoding?.explode) !== undefined;
  const isJson =
    place === "body" ? !isStyled && (isObject(value) || deeper.length > 0) : !!encoding?.mediaType && value !== null;
  function isLost(each: Json, depth: number): boolean {
    if (!Array.isArray(each) && !isObject(each)) return each === null;
    // Other styles write what is nested in a list as JSON.
    if (depth > 0 && isObject(each) && encoding?.style !== "deepObject") return false;
    const members = Object.values(each);
    return members.length === 0 || members.some((member) => isLost(member, depth + 1));
  }
  if (isJson || !isLost(value, 0)) return;
  const fault =
    value === null
      ? "cannot be null"
      : Object.keys(value).length === 0
        ? "must not be empty"
        : "must hold no null and nothing empty";
  throw new WrongCall(`${name ?? "body"} ${fault}.`);
}
