import { isEmpty, isObject, type Json, valueAt } from "../../model/json.ts";
import { isPagingMember } from "../../model/plan/paging-names.ts";
import { findMap } from "../paging/items.ts";
import { cellText, inline } from "./cells.ts";
import { chooseColumns, isLight, isSmall, weightOf } from "./columns.ts";
import type { Listing } from "./cursor.ts";
import { ITSELF } from "./fields.ts";
import { omittedNames } from "./omitted.ts";
import type { Projection } from "./projection.ts";
import { fieldsOf, type Hints } from "./roles.ts";
import { type Column, isCut, tableText } from "./table.ts";
import { readKey } from "./vocabulary.ts";

/** A summary's text, and the names of the fields that it leaves out or cuts short. */
export interface Rendered {
  text: string;
  omitted: string[];
}

const ANNOTATED_WIDTH = 400;
const ENVELOPE_WIDTH = 200;
const WARNING = /warning|error/i;
/** Flags that say nothing when they are false. */
const INCOMPLETE = /incomplete|truncated|timed_?out|error/i;

/** An error column that is empty in every row is left out. */
function withoutEmptyErrors(columns: Column[]): Column[] {
  const kept = columns.filter(({ name, cells }) => cells.some(Boolean) || readKey(name).match?.role !== "error");
  return kept.length > 0 ? kept : columns;
}

function rendered(columns: Column[], omitted: string[] = []): Rendered {
  const cut = columns.flatMap((column) => {
    if (column.byDay) return `time of ${column.name}`;
    return isCut(column) ? column.name : [];
  });
  return { text: tableText(columns), omitted: [...cut, ...omitted] };
}

/** A table whose columns the items themselves decide. */
export function automaticTable(items: Json[], hints: Hints, whole: boolean, wanted: string[] = []): Rendered {
  const weight = weightOf(items);
  const fields = items.every((item) => item === null || isObject(item))
    ? fieldsOf(items, hints, whole || isLight(items, weight))
    : [];
  if (fields.length === 0) return rendered([{ name: ITSELF, cells: items.map(cellText) }]);
  if (whole) return rendered(withoutEmptyErrors(fields));
  const chosen = chooseColumns(fields, items, weight, wanted);
  const columns = chosen.length > 0 ? chosen : fields.slice(0, 5);
  return rendered(columns, omittedNames(fields, columns));
}

export function rowsText(items: Json[], projection: Projection): Rendered {
  const { names, view, hints, read } = projection;
  if (items.length === 0) return { text: "", omitted: [] };
  if (!names) return automaticTable(items, hints, items.length <= 20 && isSmall(items), Object.keys(view.where ?? {}));
  const width = view.fields ? undefined : ANNOTATED_WIDTH;
  const columns = names.map((name) => ({ name, width, cells: items.map((item) => cellText(read(name, item))) }));
  return rendered(view.fields ? columns : withoutEmptyErrors(columns));
}

/** What an envelope says beside its list and its paging, as `key: value` lines. */
export function envelopeLines(
  { envelope, path = findMap(envelope) ?? [], fetched, total, onward }: Listing,
  projection: Projection,
): string[] {
  const { sent, paged, names } = projection;
  const pages = paged || onward !== undefined || total !== undefined;
  function isSpare(key: string, value: Json): boolean {
    if (value === false) return isPagingMember(key, value) || isPagingMember(key, true) || INCOMPLETE.test(key);
    // Whoever named the fields wants no others, but must still learn of a refusal or a warning.
    if (names) return !WARNING.test(key) && !(value === true && INCOMPLETE.test(key));
    // Where nothing pages, a `start`, a `size` or a `meta` is about the subject.
    return isPagingMember(key, value) && (pages || value === fetched || value === true);
  }
  return path.flatMap((step, depth) => {
    const object = valueAt(envelope, path.slice(0, depth));
    return Object.entries(isObject(object) ? object : {})
      .filter(([key, value]) => key !== step && !isEmpty(value) && !isSpare(key, value))
      .map(([key, value]) => {
        const text = cellText(value);
        // After a write, advice to ask for more would lead to a second write.
        return inline(`${key}: ${text.length > ENVELOPE_WIDTH && !sent ? '… (detail_level="full")' : text}`);
      });
  });
}
