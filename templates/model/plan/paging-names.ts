import { isExact, isObject, type Json, type JsonObject } from "../json.ts";
import { bareName } from "../words.ts";
import type { Source } from "./paging.ts";

/** "Page" in English, the Romance languages, German, and some more. */
const PAGE = "(page|pagina|seite|sida|sivu|strona|stranica|sayfa|halaman|trang)";

/** The usual names of the inputs that steer paging. */
export const PAGING_INPUTS = {
  size: new RegExp(
    `^(\\w*(per|por|par|pro)${PAGE}|(tamanh?o|taille)(de|da)?${PAGE}|page(size|limit|len)|limite?|max(imum)?(results?|items|records|pagesize|count)|size|top|take|count|rows|first|max)$`,
  ),
  page: new RegExp(`^(current|(numero|num|nr)(de|da)?)?${PAGE}(number|n?nummer|numero|num|nr|no|index|ac?tual)?$`),
  offset: /^((page)?offset|skip|start(index|at|position|row)?|from)$/,
  cursor:
    /^((next|page|start|after)?cursor|(next|page|nextpage|pagination|continuation|skip|starting)token|next(page)?|pageid|(next)?marker|bookmark|continu(e|ation)|scrollid|(exclusive)?startkey)$/,
  after: /^(after|(page|starting|start)after|(after|since)id)$/,
  before: /^(before|(before|max)id)$/,
};

export const isFlag = (value: Json): boolean => typeof value === "boolean" || value === "true" || value === "false";
export const isCount = (value: Json): boolean => typeof value !== "object" && /^\d{1,15}$/.test(String(value));
const isPointer = (value: Json): boolean => value === null || isExact(value) || /string|number/.test(typeof value);

/** What a reply can say of its list, by the usual names. */
const SIGNALS = {
  more: [/^(has|is)?(more|next|truncated)(pages?|items|results|records|data|available)?$|^exceeded\w*limit$/, isFlag],
  done: [/^((is)?last(page)?|done|endof(stream|list|results))$/, isFlag],
  total: [
    /^(total(count|items?|results?|elements|records?|size|entries|hits|rows)(count)?|total|odatacount|numfound|nbhits|total(de)?(registros|itens|elementos))$/,
    isCount,
  ],
  // Often only the length of the page.
  count: [/^(results?)?count$/, isCount],
  pages: [/^((total|num|nb)?pages|(total)?pagecount)$/, isCount],
  lastPage: [/^lastpage$/, isCount],
  page: [/^((current)?page(number|index)?|number)$/, isCount],
  next: [
    /^((odata)?next(page|records)?(url|uri|link|href|token|cursor|id|key|marker|offset|after|maxid|results|bookmark)?|(next)?continuation(token)?|(end|after)cursor|lastevaluated\w*key|siguiente|proxim[ao]|suivante?)$/,
    isPointer,
  ],
  // May just as well repeat the cursor that was sent.
  cursor: [/^(cursor|after|marker|bookmark|scrollid|(page|pagination)token|continue|lastid|offset)$/, isPointer],
} satisfies Record<string, [RegExp, (value: Json) => boolean]>;

type Signal = keyof typeof SIGNALS;

const CONTAINER =
  /^((response|search)?meta(data)?|nextpage|pag(e|es|ing|ination|eable)(info|meta)?|links|cursors?|next|info|sort)$/;
const SETTING =
  /^(prev(ious)?|first|last|self|start|end|hasprev(ious)?)(page)?(url|uri|link|token|cursor|id|index|at)?$|^(limit|size|(items)?perpage|pagesize|maxresults|numberofelements|empty|sort|kind|ur[il]|href|etag|ok|success)$/;

export const signalOf = (name: string, value: Json): Signal | undefined =>
  (Object.keys(SIGNALS) as Signal[]).find((signal) => SIGNALS[signal][0].test(name) && SIGNALS[signal][1](value));

/** A store may give the key to go on from as an object. */
const isKeyOfNext = (name: string): boolean => name.endsWith("key") && SIGNALS.next[0].test(name);

/** Whether a member of an envelope is about the paging and not about the subject. */
export const isPagingMember = (key: string, value: Json): boolean =>
  (key === "object" && value === "list") ||
  (key === "links" && Array.isArray(value)) ||
  (isObject(value)
    ? CONTAINER.test(bareName(key)) || isKeyOfNext(bareName(key))
    : SETTING.test(bareName(key)) || signalOf(bareName(key), value) !== undefined);

/** Where the body has each signal. The objects on the way to the list are searched too; the nearest to the top wins. */
export function findSignals(json: Json | undefined, listPath: string[] = []): Partial<Record<Signal, Source>> {
  const found: Partial<Record<Signal, Source>> = {};
  const queue: [JsonObject, string[], isForeign?: boolean][] = isObject(json) ? [[json, []]] : [];
  for (const [object, path, isForeign] of queue)
    for (const [key, value] of Object.entries(object)) {
      // A name may follow a namespace and a colon.
      const name = bareName(key.slice(key.indexOf(":") + 1));
      if (isObject(value)) {
        if (isKeyOfNext(name)) found.next ??= ["body", ...path, key];
        if (path.length < 3 && (CONTAINER.test(name) || key === listPath[path.length]))
          queue.push([value, [...path, key], isForeign]);
        // Any object beside the list may point onward, unless it has a list of its own. Its figures may be of anything.
        else if (path.length < listPath.length && !Object.values(value).some(Array.isArray) && !("id" in value))
          queue.push([value, [...path, key], true]);
        continue;
      }
      const signal = signalOf(/^next(page)?$/.test(bareName(path.at(-1) ?? "")) ? `next${name}` : name, value);
      if (signal && (!isForeign || signal === "next" || signal === "more")) found[signal] ??= ["body", ...path, key];
    }
  return found;
}
