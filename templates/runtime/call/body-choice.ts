import { isObject, type Json, type JsonObject, toText } from "../../model/json.ts";
import { bodiesOf, bodyOf, bodyOfType, isContentType, isJsonPatch, isRaw } from "../../model/plan/bodies.ts";
import type { Body, Operation } from "../../model/plan/operation.ts";
import { propertiesOf, type SchemaLookup, variantsOf } from "../../model/plan/schema.ts";
import { slotsOf } from "../../model/plan/slots.ts";
import { clip } from "../../model/words.ts";
import { decoded, WrongCall } from "./conform.ts";

interface Choice {
  body?: Body;
  /** The inputs that are left once `Content-Type` has done its work. */
  inputs: JsonObject;
  /** What carries the choice to the request, unless it is the default. */
  header?: JsonObject;
}

/** Picks the form of a call's body: by its `Content-Type` input, else by the shape of what was given, else the default. */
export function chooseBody(operation: Operation, given: JsonObject, lookup: SchemaLookup): Choice {
  if (!operation.body) return { inputs: given };
  const slots = slotsOf(operation, lookup);
  const key = Object.keys(given).find((name) => isContentType(name) && given[name] !== null);
  const declared = slots.find(({ name }) => isContentType(name));
  const named = key && declared?.target[0] !== "body" ? toText(given[key] ?? null) : undefined;
  const whole = slots.some(({ name, target }) => name === "body" && target.length > 1) ? undefined : given.body;
  const chosen = named ? bodyOfType(operation, named) : byShape(operation, given, whole, lookup);
  if (!chosen && !declared) {
    const types = bodiesOf(operation).map(({ mediaType }) => mediaType);
    throw new WrongCall(`Content-Type must be ${types.join(" or ")}, not ${clip(named ?? "", 60)}.`);
  }
  const isDefault = !chosen || chosen === operation.body;
  const header =
    isDefault || (named && declared) ? undefined : { [declared?.name ?? "Content-Type"]: chosen.mediaType };
  return {
    body: bodyOf(
      { ...operation, body: { ...(chosen ?? operation.body), others: undefined } },
      { body: decoded(whole ?? null) },
    ),
    inputs: declared ? given : Object.fromEntries(Object.entries(given).filter(([name]) => name !== key)),
    header,
  };
}

function byShape(
  operation: Operation,
  given: JsonObject,
  whole: Json | undefined,
  lookup: SchemaLookup,
): Body | undefined {
  const bodies = bodiesOf(operation);
  if (bodies.length === 1) return operation.body;
  const value = decoded(whole ?? null);
  const takes = (body: Body, type: string): boolean =>
    !isRaw(body) && variantsOf(body.schema, lookup).some((variant) => (variant.type ?? type) === type);
  function candidates(): Body[] {
    if (Array.isArray(value)) {
      const edits = bodies.filter(({ mediaType }) => isJsonPatch(value) && /json-patch/i.test(mediaType));
      return [...edits, ...bodies.filter((body) => takes(body, "array"))];
    }
    if (typeof value === "string") {
      const isText = (body: Body): boolean => isRaw(body) || body.kind === "yaml" || body.kind === "lines";
      const markup = bodies.filter(({ mediaType }) => /^\s*</.test(value) && /xml/i.test(mediaType));
      return [...bodies.filter((body) => takes(body, "string")), ...markup, ...bodies.filter(isText)];
    }
    const names = Object.keys(isObject(value) ? value : given).filter(
      (name) => isObject(value) || (given[name] !== null && !operation.parameters.some((other) => other.name === name)),
    );
    const strangers = (body: Body): number => {
      const known = propertiesOf(body.schema, lookup);
      return names.filter((name) => !known.has(name.replace(/^body\./, ""))).length;
    };
    const objects = bodies.filter((body) => takes(body, "object"));
    // A form that names no fields takes any, and an upload is described by an object too.
    const isOpen = !operation.body || propertiesOf(operation.body.schema, lookup).size === 0;
    if (names.length === 0 || (isOpen && !takes(bodies[0] as Body, "array"))) return [];
    return isOpen && objects[0] === bodies[0] ? [] : objects.toSorted((a, b) => strangers(a) - strangers(b));
  }
  return candidates()[0] ?? operation.body;
}
