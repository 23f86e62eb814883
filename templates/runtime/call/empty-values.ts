// What becomes of a null, an empty list or an empty object among a call's inputs.

import { CHANGING } from "../../model/effects.ts";
import { isObject, type Json, own } from "../../model/json.ts";
import type { Action, Step } from "../../model/plan/action.ts";
import { isMergePatch, isRaw } from "../../model/plan/bodies.ts";
import type { Body, Operation, Place, Target } from "../../model/plan/operation.ts";
import { resolve, type Schema, type SchemaLookup, variantsOf } from "../../model/plan/schema.ts";
import { wordsOf } from "../../model/words.ts";
import { type Context, WrongCall } from "./conform.ts";

const MAKING = /^(?:add|create|insert|invite|register|send|submit)$/;

/** Whether a write may be about values that are stored already, and not only about new ones. */
function changesStored(
  { risk, overwrites, operation: { method, path, reply } }: Step,
  { description = "" }: Action,
): boolean {
  if (risk === "read") return false;
  if (overwrites || method === "PUT" || method === "PATCH") return true;
  const words = [...wordsOf(path.replace(/.*\/(?=[^/])/, "")), wordsOf(description)[0]?.replace(/s$/, "") ?? ""];
  if (words.some((word) => CHANGING.has(word) && !MAKING.test(word))) return true;
  return reply.status !== 201 && !words.some((word) => MAKING.test(word)) && /\}\/?$/.test(path);
}

/**
 * What a null means where the schema allows none. As a rule it is "not given", but that would leave a stored field
 * uncleared, or take a filter off a destructive write.
 */
export function nullsAt(action: Action, step: Step, place: Place, body: Body | undefined): Context["nulls"] {
  if (step.risk === "read" || place === "header" || place === "cookie") return undefined;
  if (place === "body" && body && isMergePatch(body)) return "send";
  // An update without a body has its fields in the query.
  const holdsFields = place === "body" || !body;
  return step.risk === "destructive" || (holdsFields && changesStored(step, action)) ? "refuse" : undefined;
}

/** A parameter that may be null is then left off (RFC 6570), but not where that could widen a destructive write. */
export const isLeftOff = ({ risk }: Step, [place]: Target, value: Json): boolean =>
  value === null && place !== "body" && risk !== "destructive";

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
