import { lastStep, type Overwrites, type Step } from "../../../templates/model/plan/action.ts";
import { type Operation, operationKey, type Parameter } from "../../../templates/model/plan/operation.ts";
import { lookupIn, propertiesOf, resolve, type SchemaLookup } from "../../../templates/model/plan/schema.ts";
import { wordsOf } from "../../../templates/model/words.ts";
import type { Api, ApiOperation } from "../../openapi/api.ts";
import { writtenSteps } from "./action.ts";
import { keyOf, type Placed } from "./placed.ts";

/** Marks each step that updates a stored record with how much it overwrites, and with the read of that record. */
export function planUpdates(actions: Placed[], owners: Map<string, Placed>, api: Api): void {
  const sources = new Map(api.operations.map((operation) => [operationKey(operation), operation]));
  const lookup = lookupIn(api.schemas);
  for (const { action, annotation } of actions)
    for (const [at, step] of action.steps.entries()) {
      const source = sources.get(operationKey(step.operation));
      if (!source?.body || step.risk === "read" || ["text", "binary"].includes(source.body.kind)) continue;
      const partial = annotation && writtenSteps(annotation, [])[at]?.[0].partial;
      const current = currentOf(step.operation, owners);
      if (partial === undefined && !isUpdate(source, !!current, lookup)) continue;
      step.overwrites = partial === undefined ? overwritesOf(source, lookup) : partial ? "values" : "record";
      step.current = current;
    }
}

/** The GET of the same path, if it gives the whole record and needs no input that the update lacks. */
function currentOf({ path, parameters }: Operation, owners: Map<string, Placed>): Step["current"] {
  const reader = owners.get(`GET ${path}`);
  const step = reader && lastStep(reader.action);
  if (!reader || step?.risk !== "read" || (step.paging && step.paging.style !== "none")) return undefined;
  const isShared = (parameter: Parameter): boolean =>
    parameters.some(({ name, in: place }) => name === parameter.name && place === parameter.in);
  if (step.operation.parameters.some((parameter) => parameter.required && !isShared(parameter))) return undefined;
  // A selection of fields or a precondition would keep part of the record from us.
  const addressing = step.operation.parameters.filter(
    (parameter) => parameter.required || (isShared(parameter) && !/field|select|mask|^if-/i.test(parameter.name)),
  );
  return { action: keyOf(reader), operation: { ...step.operation, parameters: addressing } };
}

const STORING = /\b(?:change|edit|modif|overwrit|replace|save|set|store|update|upsert)/;

/** A PUT or PATCH may also be a command, such as "merge" or "mark as read", or may only add to a collection. */
function isUpdate(
  { method, path, summary, id, body, reply }: ApiOperation,
  isReadable: boolean,
  lookup: SchemaLookup,
): boolean {
  const namesRecord = /\}(\.\w+)?\/?$/.test(path);
  if (method !== "PUT" && method !== "PATCH") return method === "POST" && namesRecord && isReadable;
  const title = wordsOf(summary ?? id ?? "").join(" ");
  if (STORING.test(title)) return true;
  if (/^(?:add|append)s?\b/.test(title) && !namesRecord) return false;
  const replied = propertiesOf(reply.schema ?? {}, lookup);
  const isEchoed = [...propertiesOf(body?.schema ?? {}, lookup).keys()].some((name) => replied.has(name));
  return namesRecord || isReadable || isEchoed || (method === "PUT" && title === "");
}

const OMITTED =
  "(?:omit|missing|absent|unspecified|le(?:ft|ave) out|other|not (?:\\w+ ){0,2}(?:provid|specif|includ|sen[dt]|suppl|pass|present|given|set))";
const GIVEN = "(?:provid|specif|includ|sen[dt]|suppl|pass|present|given|(?:want|wish|need) to (?:change|update))";
const SAYS_KEPT = new RegExp(
  [
    "\\bpartial(?:ly)? (?:updat|modif|edit)|\\bupdates? (?:\\w+ ){0,3}partial|\\(partial\\)|\\b(?:sparse|delta) update",
    `\\bonly\\b.{0,30}\\b(?:field|propert|attribute|parameter|value|key)\\w*.{0,30}\\b${GIVEN}`,
    `\\bonly (?:\\w+ ){0,2}${GIVEN}\\w* (?:field|propert|attribute|parameter|value|key)`,
    `\\b${OMITTED}.{0,80}\\b(?:unchanged|untouched|unaffected|unmodified|preserved|retain|kept|keeps?\\b|as (?:is|they are)|not (?:be )?(?:changed|modified|updated|affected))`,
  ].join("|"),
);
const SAYS_ERASED = new RegExp(
  `\\b${OMITTED}.{0,80}(?<!not |not be |never )\\b(?:reset|cleared|erased|removed|deleted|lost|overwritten|set to (?:null|empty|their default))`,
);
/** Such a sentence denies a partial update, or speaks of another operation's. */
const SAYS_OTHERWISE =
  /\b(?:instead|use (?:\w+ )?patch|no partial|not (?:\w+ ){0,2}partial|not (?:\w+ )?(?:support|allow|possible)|unsupported|cannot)|n't (?:support|allow)|\bfor (?:a )?partial|\bto partial/;

function overwritesOf(
  { method, summary, description, parameters, body }: ApiOperation,
  lookup: SchemaLookup,
): Overwrites {
  const prose = [summary, description?.slice(0, 4000), body && resolve(body.schema, lookup).description];
  const sentences = prose
    .flatMap((text) => text?.toLowerCase().split(/[.;]\s|\n\s*\n/) ?? [])
    .map((text) => text.replace(/[\s`*_]+/g, " "));
  // RFC 7396 and JSON:API merge nested objects, and an update mask names exactly what changes.
  const hasMask = parameters.some(({ name }) => /^(?:update|field).?mask/i.test(name));
  if (hasMask || /merge-patch|vnd\.api\+json/.test(body?.mediaType ?? "")) return "values";
  if (sentences.some((sentence) => SAYS_ERASED.test(sentence))) return method === "PUT" ? "record" : "fields";
  const affirming = sentences.filter((sentence) => !SAYS_OTHERWISE.test(sentence));
  if (
    affirming.some((sentence) =>
      /merge patch|\b(?:deep|recursive)(?:ly)?.merge|merged? (?:into|with) the (?:existing|current|stored)/.test(
        sentence,
      ),
    )
  )
    return "values";
  const isPartial =
    /partial|patch/i.test(body?.schema.ref ?? "") || affirming.some((sentence) => SAYS_KEPT.test(sentence));
  if (method === "PUT" && !isPartial) return "record";
  // A form names each nested value by itself.
  return body?.kind === "form" ? "values" : "fields";
}
