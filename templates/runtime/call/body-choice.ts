import { isObject, type Json, type JsonObject, toText } from "../../model/json.ts";
import { bodiesOf, bodyOf, bodyOfType, isContentType, isJsonPatch, isRaw } from "../../model/plan/bodies.ts";
import type { Body, Operation } from "../../model/plan/operation.ts";
import { propertiesOf, type SchemaLookup, type SchemaType, variantsOf } from "../../model/plan/schema.ts";
import { slotsOf } from "../../model/plan/slots.ts";
import { clip } from "../../model/words.ts";
import { describedFile } from "../wire/upload.ts";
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
  const whole = slots.some(({ name, target }) => name === "body" && target.length > 1)
    ? null
    : decoded(given.body ?? null);
  const chosen = named
    ? bodyOfType(operation, named)
    : ((operation.body.others && fitting(operation, given, whole, lookup)[0]) ?? operation.body);
  if (!chosen && !declared) {
    const types = bodiesOf(operation).map(({ mediaType }) => mediaType);
    throw new WrongCall(`Content-Type must be ${types.join(" or ")}, not ${clip(named ?? "", 60)}.`);
  }
  // A named type may carry parameters of its own, such as a version.
  const type = named ? (declared ? undefined : named) : chosen === operation.body ? undefined : chosen?.mediaType;
  const header = type === undefined ? undefined : { [declared?.name ?? "Content-Type"]: type };
  return {
    body: bodyOf({ ...operation, body: { ...(chosen ?? operation.body), others: undefined } }, { body: whole }),
    inputs: declared ? given : Object.fromEntries(Object.entries(given).filter(([name]) => name !== key)),
    header,
  };
}

/** The forms that could carry what was given, the best first. `whole` is the `body` input. */
function fitting(operation: Operation, given: JsonObject, whole: Json, lookup: SchemaLookup): Body[] {
  const bodies = bodiesOf(operation);
  const taking = (type: SchemaType): Body[] =>
    bodies.filter(
      (body) => !isRaw(body) && variantsOf(body.schema, lookup).some((each) => (each.type ?? type) === type),
    );
  const ofType = (pattern: RegExp): Body[] => bodies.filter(({ mediaType }) => pattern.test(mediaType));
  if (Array.isArray(whole)) return [...(isJsonPatch(whole) ? ofType(/json-patch/i) : []), ...taking("array")];
  if (typeof whole === "string") {
    const texts = bodies.filter((body) => isRaw(body) || body.kind === "yaml" || body.kind === "lines");
    return [...taking("string"), ...(/^\s*</.test(whole) ? ofType(/xml/i) : []), ...texts];
  }
  const isField = (name: string): boolean =>
    given[name] !== null && !operation.parameters.some((parameter) => parameter.name === name);
  const names = isObject(whole) ? Object.keys(whole) : Object.keys(given).filter(isField);
  function unknownTo({ schema }: Body): number {
    const known = propertiesOf(schema, lookup);
    // An object that names no fields takes any, though only inside `body`.
    return isObject(whole) && known.size === 0
      ? 0
      : names.filter((name) => !known.has(name.replace(/^body\./, ""))).length;
  }
  const objects = names.length === 0 || (describedFile(whole) && isRaw(bodies[0] as Body)) ? [] : taking("object");
  return objects.toSorted((a, b) => unknownTo(a) - unknownTo(b));
}
