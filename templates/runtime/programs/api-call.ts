import { valueOrNull } from "../../model/expression.ts";
import {
  isObject,
  type Json,
  type JsonObject,
  parseJson,
  toText,
  valueAt,
  withValueAt,
  writeJson,
} from "../../model/json.ts";
import { type Action, lastStep } from "../../model/plan/action.ts";
import { inputsOf } from "../../model/plan/inputs.ts";
import { isPagingMember } from "../../model/plan/paging-names.ts";
import { Refusal } from "../../model/refusal.ts";
import { clip } from "../../model/words.ts";
import { acceptArguments } from "../call/arguments.ts";
import type { Call, Visit } from "../call/call.ts";
import { WrongCall } from "../call/conform.ts";
import { execute } from "../call/execute.ts";
import type { Prepared } from "../call/prepare.ts";
import { presentationOf } from "../call/sending.ts";
import { actionLine } from "../catalog/action-line.ts";
import { type Exchange, type Reply, STILL_OPEN } from "../http/message.ts";
import { readOnward, readRecordOnward } from "../paging/all-pages.ts";
import { itemsOf } from "../paging/items.ts";
import { readPage } from "../paging/page.ts";
import { LARGE_PAGE, mayBeFull, numberAt } from "../paging/size.ts";
import { failedItems } from "../results/failures.ts";
import { headerLines, maskedHeaders, resultHeaders } from "../results/headers.ts";
import type { Answer, ApiRequest } from "../sandbox/guest/messages.ts";
import { isRemoved, type Removal } from "./rehearsal.ts";
import { gatherInputs, resolveAction } from "./resolve.ts";

/** One `api(…)` of a program, with its inputs accepted. */
export interface ProgramCall extends Call {
  /** How many items of a list the program wants. */
  limit?: number;
  /** The program turns the pages itself. */
  namesPage: boolean;
}

/** What a program gets, and what is said of it beside the program's result. */
export type Delivery = Omit<Answer, "id"> & {
  note?: string;
  /** For a page that the program named: its list. Only the note of the last page that was read still holds. */
  pageOf?: string;
  /** The lines of the reply's headers, which stand beside its record if the program returns that untouched. */
  headerLines?: string[];
};

/** Below this, a limit is plainly a choice of the first few, and no guess at a page size. */
const LIKE_A_PAGE_SIZE = 20;

/** Finds the action and checks its inputs. Nothing is sent. */
export async function acceptCall(visit: Visit, request: ApiRequest, readOnly: boolean): Promise<ProgramCall> {
  const given = parseJson(request.inputs);
  if (!isObject(given)) throw new Refusal("api() takes its inputs as one object. A body without names goes in {body}.");
  const [entry, routed] = await resolveAction(visit, request.action, given);
  const { action, risk, key } = entry;
  if (readOnly && risk !== "read") throw new Refusal(`${key} writes, so it needs ${visit.name}_run.`);
  try {
    const { lookup } = visit.catalog;
    const inputs = gatherInputs(entry, routed, given, lookup);
    const isInput = (name: string): boolean => inputsOf(action, lookup).some((input) => input.name === name);
    if ("confirm" in inputs && !isInput("confirm")) throw new WrongCall("A program cannot pass confirm.");
    const { paging } = lastStep(action);
    const position = action.arguments ? [paging?.position?.at(-1) ?? ""] : paging?.position?.slice(1);
    const namesPage =
      !!position && (valueAt(inputs, position) ?? inputs[paging?.position?.join(".") ?? ""] ?? "") !== "";
    const limit = risk === "read" ? readLimit(inputs.limit, isInput("limit")) : undefined;
    // The API's own `limit` is left to paging where it is the size of a page, which may be capped.
    const size = paging?.size?.at(-1);
    if (limit !== undefined && (!isInput("limit") || (size === "limit" && !namesPage))) {
      delete inputs.limit;
      // Beside a page, a limit can only be the size of the pages.
      if (namesPage && !(size && isInput(size))) throw new WrongCall("Give limit or a page, not both.");
      if (namesPage && size) inputs[size] ??= limit;
    }
    if ("limit" in inputs && risk !== "read" && !isInput("limit"))
      throw new WrongCall("limit narrows only reads, and this write has no such input.");
    const controls = namesPage ? {} : { limit: limit ?? LARGE_PAGE };
    return { ...visit, entry, controls, limit, namesPage, ...acceptArguments(action, inputs, lookup) };
  } catch (error) {
    throw error instanceof WrongCall
      ? new Refusal(`${error.message} Not sent.\n${actionLine(entry, visit.catalog)}`)
      : error;
  }
}

/** An API's own `limit` may give 0 or -1 a meaning, so that is passed on. */
function readLimit(given: Json | undefined, isInput: boolean): number | undefined {
  const limit = Number(toText(given ?? ""));
  if (Number.isSafeInteger(limit) && limit > 0) return limit;
  if (isInput || (given ?? null) === null) return undefined;
  throw new WrongCall("limit must be a whole number from 1. Leave it out for all items.");
}

/** Sends a prepared call, and gives its reply as data: the API's JSON, and for a list every item of every page. */
export async function sendCall(call: ProgramCall, prepared: Prepared, removed: Removal[] = []): Promise<Delivery> {
  const last = await execute(call, prepared);
  if (!last) return { value: "null" };
  const { exchange, reply } = last;
  const failed = failedItems(exchange.step, reply.json ?? null, undefined, reply.status);
  if (failed.length > 0) throw new Refusal(`The API refused ${clip(toText(failed), 1000)}`);
  // A file is never altered, so one that holds a credential is not handed over.
  const bytes = reply.file ? Buffer.from(reply.file.bytes).toString("latin1") : "";
  if (call.api.redact(bytes, call.caller) !== bytes)
    throw new Refusal("The call succeeded, but its file holds a credential. Only a plain call can save it.");
  const list = call.entry.risk === "read" ? await wholeList(call, exchange, reply, removed) : undefined;
  const { action, key } = call.entry;
  const headers = resultHeaders(action, call.catalog.lookup, reply, !!list);
  const mayBePart = !list && call.entry.risk === "read" && !call.namesPage && isObject(reply.json);
  const json = mayBePart ? await readRecordOnward(exchange, reply, presentationOf(call).send) : reply.json;
  const value = writeJson(list?.items ?? contentOf({ ...reply, json }, headers));
  return {
    value,
    hasLongNumbers: /(?:^|[:,[])-?(?:\d{16}|[\d.]{17})/.test(value),
    action: call.entry.key,
    extras: writeJson({ ...list?.beside, headers: maskedHeaders(action, call.catalog.lookup, reply) }),
    columns: action.columns && writeJson((list?.items ?? [json ?? null]).map((item) => columnsOf(action, item))),
    listName: list?.name,
    note: reply.open ? `${key}: ${STILL_OPEN}` : list ? list.note : unusedLimit(call),
    pageOf: list?.pageOf,
    headerLines: isObject(reply.json) && !list ? headerLines(headers) : undefined,
  };
}

const unusedLimit = ({ limit, entry, arguments: inputs }: ProgramCall): string | undefined =>
  limit === undefined || "limit" in inputs ? undefined : `${entry.key} gave no list, so limit did not cut it.`;

/** A model that has seen a column in a plain result expects a field of that name. The API's own fields win. */
function columnsOf({ columns = {} }: Action, item: Json): JsonObject {
  const names = isObject(item) ? Object.keys(columns).filter((name) => !Object.hasOwn(item, name)) : [];
  return Object.fromEntries(names.map((name) => [name, valueOrNull(columns[name] as string, item)]));
}

function contentOf({ json, text, file, status }: Reply, headers: JsonObject): Json {
  if (file)
    return { name: file.name ?? null, type: file.mediaType, base64: Buffer.from(file.bytes).toString("base64") };
  return json !== undefined ? json : (text ?? { status, ...headers });
}

async function wholeList(call: ProgramCall, exchange: Exchange, reply: Reply, removed: Removal[]) {
  const { step } = exchange;
  const { limit, namesPage } = call;
  if (step.operation.method === "HEAD") return undefined;
  const isEmptyList = (reply.json ?? reply.text ?? reply.file ?? null) === null && !!(step.list ?? step.paging);
  const found = isEmptyList ? { items: [], path: undefined } : itemsOf(step, reply.json ?? null);
  if (!found) return undefined;
  const page = readPage(exchange, reply, found);
  const wanted = namesPage ? Math.min(found.items.length, limit ?? Infinity) : (limit ?? Infinity);
  // In a rehearsal, later items move up in place of those that would be deleted.
  const read =
    namesPage && removed.length === 0
      ? found.items
      : await readOnward(step, page, presentationOf(call).send, wanted + removed.length);
  const items = read.filter((item) => !isRemoved(item, removed)).slice(0, wanted);
  // The first page's cursor, beside every item, would send a program that follows cursors through them again.
  const envelope = Object.entries(isObject(reply.json) ? reply.json : {}).filter(
    ([key, value]) => key !== found.path?.[0] && (namesPage || !isPagingMember(key, value) || value === page.total),
  );
  const list = {
    items,
    beside: Object.fromEntries(envelope) as JsonObject,
    name: found.path?.length === 1 ? found.path[0] : undefined,
  };
  const { key } = call.entry;
  const ofTotal = page.total ? ` of ${page.total}` : "";
  if (!namesPage) {
    const isCut = items.length === limit && limit >= LIKE_A_PAGE_SIZE && (page.total ?? Infinity) > limit;
    return {
      ...list,
      note: isCut ? `limit gave only the first ${limit}${ofTotal} of ${key}.` : undefined,
      pageOf: undefined,
    };
  }
  // A loop that ends at the first short page ends too soon where the API caps its pages.
  const asked = numberAt(exchange.values, step.paging?.size) ?? 0;
  const looksLast =
    items.length > 0 &&
    items.length < asked &&
    (page.more || (mayBeFull(items.length, asked, step.paging) && !!page.onward));
  return {
    ...list,
    note: looksLast
      ? `${key} gave a page of ${items.length}, not ${asked}, and ${page.more ? "has" : "may have"} more. Name no page to get all.`
      : undefined,
    pageOf: `${key} ${writeJson(withValueAt(exchange.values as Json, step.paging?.position ?? [], null))}`,
  };
}
