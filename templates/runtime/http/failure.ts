import { isId, isIdentity, nounOfId } from "../../model/fields.ts";
import { isEmpty, isObject, type Json, type JsonObject } from "../../model/json.ts";
import type { Step } from "../../model/plan/action.ts";
import { fieldsAt, resolve, type SchemaLookup } from "../../model/plan/schema.ts";
import { bareName, wordsOf } from "../../model/words.ts";
import type { Reply } from "./message.ts";

// These patterns read a member's name in lower case, without separators.
const SUCCESS = /^(is|was)?(ok|success|successful|succeeded)$/;
const STATUS = /^(http|response|result)?(status|statuscode|code)$|^(stat|state|result|outcome)$/;
const ERROR = /^(is|has)?(err|errors?|exception|fault|failures?|failed)(codes?|no|msg|messages?|description|items)?$/;
const EXPLANATION = /^(message|msg|reason|details?|description|title|type|hint|warnings?|error.*|.*(url|info))$/;
/** About the request or its paging, and not about the subject. */
const INCIDENTAL =
  /^(request|trace|correlation)|^(timestamp|time|path|version|jsonrpc|meta(data)?|total|count|page|limit|offset)$/;
const FAILED = /^(error|errored|fail|failed|failure|(http\S* )?[45]\d\d( .*)?)$/i;
const NO_ERROR = /^(0+|false|none|null|ok|no ?errors?|success)$/i;

type Member = [name: string, value: Json];

/** An object's members, sorted by what they say about the request. */
export interface Verdict {
  /** A flag such as `ok` is false. */
  denied: boolean;
  /** The status, if it is one of failure. */
  status?: string;
  errors: Member[];
  /** All that is about the subject. */
  data: Member[];
}

export function verdictOf(object: JsonObject): Verdict {
  const verdict: Verdict = { denied: false, errors: [], data: [] };
  for (const member of Object.entries(object)) {
    const [key, value] = member;
    const name = bareName(key);
    const text = typeof value === "object" ? undefined : String(value);
    if (isEmpty(value) || INCIDENTAL.test(name)) continue;
    if (SUCCESS.test(name) && /^(true|false)$/.test(text ?? "")) verdict.denied ||= text === "false";
    else if (STATUS.test(name) && text !== undefined) verdict.status ??= FAILED.test(text) ? text : undefined;
    // A number of errors is a statistic.
    else if (ERROR.test(name) && !(typeof value === "number" && /(s|ed)$/.test(name))) {
      if (!NO_ERROR.test(text ?? "")) verdict.errors.push(member);
    } else if (!EXPLANATION.test(name)) verdict.data.push(member);
  }
  return verdict;
}

/** Whether a reply is a thing, such as a job, so that a failure which it mentions is that thing's and not the request's. */
export function isRecord({ risk, operation }: Step, json: JsonObject, { data, denied, status }: Verdict): boolean {
  if (Object.hasOwn(json, "jsonrpc")) return false;
  const names = data.flatMap(([name, value]) => (typeof value === "object" ? [] : name));
  if (names.some(isId)) return risk === "read" || data.length > 1 || !denied;
  const isAskedFor = (name: string): boolean =>
    wordsOf(operation.path).some((word) => word.replace(/s$/, "") === nounOfId(name));
  if (risk === "read" && status && !denied && names.some(isAskedFor)) return true;
  if (data.length < 2) return false;
  if (names.some(isIdentity)) return true;
  const isEnvelope = Object.values(json).some((value) => Array.isArray(value) && value.length === 0);
  return risk === "read" && !isEnvelope && (names.some(nounOfId) || (operation.path.includes("{") && data.length > 2));
}

/** Whether a read asks for the very thing that looks like a failure: a list of errors, or how something went. */
function asksForFailures({ risk, operation }: Step, { status }: Verdict): boolean {
  const asked = wordsOf(operation.path.replace(/\{[^}]*\}/g, "").replace(/.*\/(?=[^/])/, ""));
  const isAboutOne = operation.path.includes("{") && /ed$|^failure$/i.test(status ?? "");
  return risk === "read" && (isAboutOne || asked.some((word) => ERROR.test(word)));
}

/** Whether the document's success holds a member and no data beside it, so that the member is the data. */
function isDocumentedData({ risk, operation }: Step, [name]: Member, lookup: SchemaLookup): boolean {
  const fields = fieldsAt(operation.reply.schema, [], lookup);
  const { data } = verdictOf(Object.fromEntries([...fields.keys()].map((key) => [key, true])));
  return risk === "read" && fields.has(name) && data.length === 0;
}

function isFailure(step: Step, json: JsonObject, lookup: SchemaLookup): boolean {
  const verdict = verdictOf(json);
  const { denied, status, errors, data } = verdict;
  if ((!denied && !status && errors.length === 0) || isRecord(step, json, verdict)) return false;
  // Some rows of a write may have gone through, so the caller must see them.
  if (step.risk !== "read" && data.some(([, value]) => Array.isArray(value))) return false;
  if (denied) return true;
  if (asksForFailures(step, verdict)) return false;
  // A bare number may be any code, unless a message comes with it.
  if (status) return /\D/.test(status) || (data.length === 0 && Object.keys(json).length > 1);
  const hasData = data.some(([name, value]) => !isId(name) && !(isObject(value) && isEmpty(Object.values(value))));
  return !hasData && !errors.every((error) => isDocumentedData(step, error, lookup));
}

/** A page for people where the document promises data, as a sign-in page or a proxy's is. */
function isStrayPage({ operation }: Step, { text = "", headers }: Reply, lookup: SchemaLookup): boolean {
  const { mediaType, schema } = operation.reply;
  const isPage = /<(!doctype html|html|head|body|form)\b/i.test(text.slice(0, 2000)) && /^\s*</.test(text);
  if (!isPage || /^text\/plain/i.test(headers["content-type"] ?? "") || /html/.test(mediaType ?? "")) return false;
  const promisesData = /json/.test(mediaType ?? "") && resolve(schema ?? {}, lookup).type !== "string";
  return promisesData || /type=["']?password/i.test(text);
}

/** Why a reply with the status of a success is none. An annotation's `failed` judges a reply's JSON in place of this. */
export function failureInside(step: Step, reply: Reply, lookup: SchemaLookup): string | undefined {
  if (isStrayPage(step, reply, lookup)) return "A web page came in place of data: check the login and the base URL.";
  const isJudged = step.failed !== undefined && step.list === undefined;
  return !isJudged && isObject(reply.json) && isFailure(step, reply.json, lookup)
    ? "The API reports a failure."
    : undefined;
}

/** What an envelope reports beside its data: its errors, or else its own verdict. */
export function reportedIn(step: Step, json: JsonObject): Json[] {
  const verdict = verdictOf(json);
  const { denied, status, errors, data } = verdict;
  if (data.length === 0 || isRecord(step, json, verdict) || asksForFailures(step, verdict)) return [];
  if (step.risk === "read" && data.every(([, value]) => typeof value !== "object")) return [];
  const listed = errors.flatMap(([name, value]) => (Array.isArray(value) ? value : [{ [name]: value }]));
  return listed.length === 0 && (denied || /\D/.test(status ?? "")) ? [json] : listed;
}
