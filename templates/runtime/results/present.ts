import { type Json, own, writeJson } from "../../model/json.ts";
import { lastStep } from "../../model/plan/action.ts";
import type { Values } from "../../model/plan/operation.ts";
import { Refusal } from "../../model/refusal.ts";
import { clip } from "../../model/words.ts";
import { type Result, textResult, withHeading } from "../contract/result.ts";
import { type Exchange, madeReply, type Reply, STILL_OPEN } from "../http/message.ts";
import { shownItems } from "../paging/items.ts";
import { readPage } from "../paging/page.ts";
import { limitOf, numberAt } from "../paging/size.ts";
import { cellText, defuse, inline, namedText } from "./cells.ts";
import { isSmall } from "./columns.ts";
import { follow, offer } from "./cursor.ts";
import { failedItems, failureHeading } from "./failures.ts";
import { presentFile } from "./files.ts";
import { headerLines, resultHeaders } from "./headers.ts";
import { innerPage, narrowedList, offerInnerLists } from "./inner-list.ts";
import { presentList } from "./list.ts";
import { omittedNote } from "./list-text.ts";
import { type Presentation, writes } from "./presentation.ts";
import { fullItem, type Projection, projectionOf } from "./projection.ts";
import { valueText } from "./record.ts";
import type { Rendered } from "./rows.ts";
import { isFull, presentText } from "./text.ts";
import { filterOf } from "./where.ts";

const ACCEPTED = 202;

/** Why the view does not fit the items. After a write that is no error, since an error invites a second write. */
function misfit(projection: Projection, items: Json[]): string | undefined {
  try {
    projection.check(items);
    filterOf(projection);
    return undefined;
  } catch (error) {
    if (!projection.sent || !(error instanceof Refusal)) throw error;
    return `Done, but ${error.message}`;
  }
}

/** Behind a write's cursor, asking for fields without that cursor would write again. */
const fieldsNote = ({ action }: Presentation, shown: Rendered, named?: number): string =>
  omittedNote(shown, named, writes(action) ? "params.fields with the same cursor" : undefined);

/** `sent` is set for a write, whose reply cannot be asked for again and so is kept when a summary leaves something out. */
async function presentJson(
  presentation: Presentation,
  exchange: Exchange,
  reply: Reply,
  sent?: Values,
): Promise<Result> {
  const { step, values } = exchange;
  const { action, view } = presentation;
  const json = reply.json ?? null;
  const whole = shownItems(action, json, view.where !== undefined);
  const found = whole ?? (!sent && (view.where || view.limit) ? narrowedList(json, view) : undefined);
  const projection = projectionOf(presentation, found ? found.path : [], sent);
  const fault = misfit(projection, found?.items ?? [json]);
  if (fault) {
    const plain = { ...presentation, view: { ...view, fields: undefined, where: undefined } };
    return withHeading(await presentJson(plain, exchange, reply, sent), fault, isFull(view));
  }
  const note = async (shown: Rendered): Promise<string> =>
    sent && shown.omitted.length > 0
      ? `Fields omitted. ${await offer(presentation, { kind: "reply", json })}`
      : fieldsNote(presentation, shown);

  const failed = failedItems(step, json, found, reply.status);
  const listed = new Set(failed.length > 0 ? (found?.items ?? [json]) : []);
  const isListed = failed.every((item) => listed.has(item));
  const sorted = failed.length > 0 && isListed && !isFull(view);
  let result: Result;
  if (found) {
    const page = (whole ? readPage : innerPage)(exchange, reply, found);
    const items = sorted ? failedFirst(page.items, failed) : page.items;
    const limit = sent ? (view.limit ?? Math.max(1, items.length)) : limitOf(step, values, view, action.rows);
    const flexible = !(view.limit ?? action.rows) && numberAt(values, step.paging?.size) === undefined;
    const glance = !(view.limit ?? action.rows) && !step.paging?.size;
    const listing = { ...page, items, shown: 0, fetched: items.length };
    result = await presentList({ ...presentation, view: { ...view, limit } }, listing, {
      projection,
      note,
      glance,
      flexible,
    });
  } else if (isFull(view)) result = await presentText(presentation, writeJson(fullItem(projection, json)));
  else {
    const shown = valueText(json, projection);
    const afterwards = sent || projection.names ? "" : await offerInnerLists(presentation, exchange, reply);
    result = await presentText(presentation, shown.text || statusLine(presentation, exchange, reply), {
      note: await note(shown),
      afterwards,
    });
  }
  if (!found && view.where) result = withHeading(result, "No list, so where was not applied.", isFull(view));
  // With no one list to go on with, the caller must turn the pages, by an input that no signature shows.
  const position = step.paging?.position?.slice(1).join(".");
  if (position && !found && !sent && !isSmall(json))
    result = withHeading(result, `One page; params.${position} gives others.`, true);
  if (failed.length === 0) return result;
  const heading = isListed
    ? failureHeading(failed.length, found?.items.length ?? 1, sorted)
    : `Partly failed (${failed.length}): ${inline(clip(writeJson(failed), 600))}`;
  return { ...withHeading(result, heading, isFull(view)), isError: true };
}

function failedFirst(items: Json[], failed: Json[]): Json[] {
  const refused = new Set(failed);
  return [...items.filter((item) => refused.has(item)), ...items.filter((item) => !refused.has(item))];
}

/** For a reply with no body: what was done, so that nobody spends a turn on checking. */
function statusLine({ action, key }: Presentation, { step, values }: Exchange, { status, open }: Reply): string {
  const { method, path } = step.operation;
  // A mapped value may be a hidden one, so only the caller's own values are repeated.
  const isAsGiven = !step.send && !action.result && (values.path !== undefined || !path.includes("{"));
  const filled = path.replace(/\{([^}]*)\}/g, (_, name) => cellText(own(values.path, name)));
  const done = `${status === ACCEPTED || open ? "Accepted, and may not be finished" : "Done"}: ${isAsGiven ? `${method} ${filled}` : key}`;
  return inline(`${writes(action) ? done : "OK"} (${status})`);
}

/** A text as it came, unless it could pass for the offer of a handle. */
const wholeText = (text: string): string => (defuse(text) === text ? text : namedText("text", text));

/** Shows any reply of an action's last step. */
export async function present(presentation: Presentation, exchange: Exchange, reply: Reply): Promise<Result> {
  const { action, lookup, view } = presentation;
  const result = await presentContent(presentation, exchange, reply);
  const isList = !writes(action) && !!shownItems(action, reply.json ?? null, false);
  const shown = result.content.flatMap((block) => (block.type === "text" ? block.text : [])).join("\n");
  // A record often repeats its own ETag or address.
  const headers = Object.entries(resultHeaders(action, lookup, reply, isList)).filter(
    ([name, value]) =>
      !(/^(?:etag|location)$/.test(name) && reply.json && String(value).length >= 8 && shown.includes(String(value))),
  );
  const lines = [...headerLines(Object.fromEntries(headers)), ...(reply.open ? [STILL_OPEN] : [])].join("\n");
  if (!lines) return result;
  const isEmpty = (reply.json ?? reply.file) === undefined && !reply.text;
  return isEmpty ? textResult(`${shown}\n${lines}`) : withHeading(result, lines, isFull(view) || !!reply.text);
}

async function presentContent(presentation: Presentation, exchange: Exchange, reply: Reply): Promise<Result> {
  if (reply.file) return presentFile(presentation, reply.file);
  if (reply.text) return presentText(presentation, isFull(presentation.view) ? reply.text : wholeText(reply.text));
  if (reply.json === undefined) return textResult(statusLine(presentation, exchange, reply));

  return presentJson(presentation, exchange, reply, writes(presentation.action) ? exchange.values : undefined);
}

/** Shows what a cursor leads to. It sends nothing but reads of further pages. */
export async function resume(called: Presentation, handle: string): Promise<Result> {
  const { presentation, rest, kept } = await follow(called, handle);
  if (rest.kind === "text") return presentText(presentation, rest.text, { afterwards: rest.afterwards, kept });
  if (rest.kind === "reply") {
    // Its failures were reported with the write.
    const step = { ...lastStep(presentation.action), paging: { style: "none" as const }, failed: "`false`" };
    return presentJson(presentation, { step, values: {} }, madeReply(rest.json));
  }
  const projection = projectionOf(presentation, rest.listing.path);
  // The remembered view was checked against the first page, whose fields a later one may lack.
  const { check } = projectionOf(called, rest.listing.path);
  if (rest.listing.items.length > 0) check(rest.listing.items);
  const note = (shown: Rendered): string => fieldsNote(presentation, shown, 1);
  return presentList(presentation, rest.listing, { projection: { ...projection, check }, note, kept });
}
