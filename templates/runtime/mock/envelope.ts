import { isObject, type Json, type JsonObject } from "../../model/json.ts";
import { PAGING_INPUTS, signalOf } from "../../model/plan/paging-names.ts";
import { propertiesOf, type Schema, type SchemaLookup, variantsOf } from "../../model/plan/schema.ts";
import { bareName } from "../../model/words.ts";
import type { ReplyShape } from "./reply-shape.ts";

/** What is true of one page. `next` and `link` are null on the last. */
export interface PageFacts {
  next: Json;
  link: string | null;
  more: boolean;
  total: number;
  pages: number;
  page: number;
  size: number;
  offset: number;
  length: number;
}

/** The value of a member that tells of paging, by the names that the reader of a reply knows. */
function factFor(key: string, { type, format }: Schema, facts: PageFacts): Json | undefined {
  const name = bareName(key);
  const { next, link, more, total, pages, page, size, offset, length } = facts;
  const signal =
    type === "boolean" ? signalOf(name, true) : (signalOf(name, 1) ?? (type ? undefined : signalOf(name, true)));
  if (type === "boolean") return signal && (signal === "more") === more;
  if (/^prev|^before$/.test(name)) return null;
  if (type !== "string" && PAGING_INPUTS.offset.test(name)) return offset;
  if (signal === "next" || signal === "cursor")
    return format?.startsWith("ur") || /(url|uri|link|href)$/.test(name) ? link : next;
  if (signal) return { more, done: !more, total, count: total, pages, lastPage: pages, page }[signal];
  if (PAGING_INPUTS.size.test(name) && !(type === "string" && name === "first")) return size;
  if (/^remaining/.test(name)) return total - offset - length;
  if (/^numberofelements$/.test(name)) return length;
  return /^total|total$|estimate$/.test(name) ? total : undefined;
}

/** The members around a list that tell of paging, so that none is invented and leads the reader astray. */
export function envelope({ schema, example }: ReplyShape, facts: PageFacts, lookup: SchemaLookup): JsonObject {
  function within(holder: Schema, shown: Json | undefined, depth: number): JsonObject {
    const required = variantsOf(holder, lookup)[0]?.required ?? [];
    const declared = propertiesOf(holder, lookup);
    const samples = isObject(shown) ? shown : {};
    const names = declared.size > 0 ? [...declared.keys()] : Object.keys(samples);
    const members = names.flatMap((name): [string, Json][] => {
      const member = declared.get(name) ?? {};
      const [form = {}] = variantsOf(member, lookup);
      const sample = samples[name];
      if (form.type === "array" || Array.isArray(sample)) return [];
      const fact = factFor(name, typeof sample === "boolean" ? { type: "boolean" } : form, facts);
      if ((form.properties || isObject(sample)) && fact !== null) {
        const inner = depth < 2 ? within(member, sample, depth + 1) : {};
        // An object called `next` holds the way to the next page under a name of its own.
        const isNext = signalOf(bareName(name), 1) === "next";
        const pointers = Object.keys(form.properties ?? {}).map((key) => [key, factFor(`next_${key}`, {}, facts)]);
        const whole = isNext ? { ...inner, ...Object.fromEntries(pointers.filter(([, value]) => value)) } : inner;
        return Object.keys(whole).length > 0 ? [[name, whole]] : [];
      }
      if (fact === undefined) return declared.size > 0 ? [] : [[name, sample ?? null]];
      const needsText = fact === null && form.type === "string" && !form.nullable && required.includes(name);
      return [[name, needsText ? "" : fact]];
    });
    return Object.fromEntries(members);
  }
  return within(schema, example, 0);
}
