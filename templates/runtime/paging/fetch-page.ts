import { isObject, type Json, type JsonObject, own, writeJson } from "../../model/json.ts";
import type { Step } from "../../model/plan/action.ts";
import { isPagingMember } from "../../model/plan/paging-names.ts";
import { Refusal } from "../../model/refusal.ts";
import { bareName } from "../../model/words.ts";
import type { Send } from "../http/message.ts";
import { laterItems, refusePartlyFailed } from "./items.ts";
import { type Onward, type Page, readPage } from "./page.ts";
import { withPageSize } from "./size.ts";
import { confirmEnd, tryOtherWays } from "./trials.ts";

/** The members in which an API says how a request went. */
const OUTCOME =
  /^(ok|success|status|(status|result|ret)?code|ret|(err|error)(s|code|no|msg|message)?|message|msg|detail)$/;
const NOTHING_LEFT =
  /\b(no|0) (more|further|data|items?|records?|results?)\b|\bnot found\b|\bempty\b|\bend of\b|^zero_results$/i;

/**
 * Whether a reply without items is an empty page. Some APIs leave an empty list out, and some fail with status 200,
 * which shows in an outcome other than that of the page before.
 */
function isEmptyPage(json: Json, hasList: boolean, before: JsonObject): boolean {
  if (!isObject(json)) return hasList || json === null;
  const members = Object.entries(json).filter(
    ([key, value]) => value !== own(before, key) && !/^(null|""|\[\]|\{\})$/.test(writeJson(value)),
  );
  const outcomes = members.filter(([key, value]) => OUTCOME.test(bareName(key)) && (value || !/^err/i.test(key)));
  if (outcomes.length > 0) return hasList && outcomes.some(([, value]) => NOTHING_LEFT.test(String(value)));
  return hasList || members.every(([key, value]) => !value || Object.hasOwn(before, key) || isPagingMember(key, value));
}

/** A refusal ends a list only when nothing promised this page, and the status or a short page before bears that out. */
function isPastTheEnd(error: unknown, { offered, short }: Onward): boolean {
  if (offered || !(error instanceof Refusal)) return false;
  const isAboutPosition = [400, 422].includes(error.status ?? 0) && /page|offset|range/i.test(error.message);
  return error.status === 416 || (short && (error.status === 404 || isAboutPosition));
}

/** Fetches the page that `onward` points to, in the given size if that is still open. */
export async function fetchPage(planned: Step, onward: Onward, send: Send, size?: number): Promise<Page> {
  const step = onward.paging ? { ...planned, paging: onward.paging } : planned;
  if (onward.failing) return tryOtherWays(step, onward, send);
  const exchange = { step, values: withPageSize(step, onward.values, size), link: onward.link };
  try {
    const reply = await send(exchange);
    if (reply.text !== undefined || reply.file) throw new Refusal("The API's next page is no JSON.");
    const json = reply.json ?? null;
    const found = laterItems(step, json, onward.path);
    if (!found?.items.length && !isEmptyPage(json, found !== undefined, onward.members))
      throw new Refusal(`The API's next page is no list: ${writeJson(json).slice(0, 200)}`);
    refusePartlyFailed(step, json);
    return readPage(exchange, reply, found ?? { items: [] }, onward);
  } catch (error) {
    if (!isPastTheEnd(error, onward)) throw error;
    const isSure = (error as Refusal).status === 416 || !onward.origin;
    return { items: [], envelope: null, ...(isSure ? {} : await confirmEnd(step, onward, send)) };
  }
}
