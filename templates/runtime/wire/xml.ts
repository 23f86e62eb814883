// OpenAPI's "XML Object": how the data that a schema describes is written as XML.

import { plainText } from "../../model/digits.ts";
import { isObject, type Json, own } from "../../model/json.ts";
import type { Body } from "../../model/plan/operation.ts";
import { resolve, type Schema, type SchemaLookup, variantsOf, type XmlForm } from "../../model/plan/schema.ts";
import { Refusal } from "../../model/refusal.ts";
import { clip } from "../../model/words.ts";

const NAME = /^[\p{L}_][\p{L}\p{N}_.-]*(?::[\p{L}_][\p{L}\p{N}_.-]*)?$/u;
/** No XML 1.0 document can hold these, not even as references. */
const FORBIDDEN = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u;
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
const NIL = ' xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:nil="true"';

function escaped(value: Json, special: RegExp): string {
  const text = plainText(value);
  if (FORBIDDEN.test(text)) throw new Refusal("The body is XML, so it cannot hold control characters.");
  return text.replace(special, (character) => ENTITIES[character] ?? `&#${character.charCodeAt(0)};`);
}

// A parser would turn the white space that is escaped here into spaces or line feeds.
const content = (value: Json): string => escaped(value, /[&<>\r]/g);
const attribute = (name: string, value: Json): string => ` ${name}="${escaped(value, /[&<>"\t\n\r]/g)}"`;

function qualified(name: string, { prefix }: XmlForm): string {
  const whole = prefix ? `${prefix}:${name}` : name;
  if (!NAME.test(whole)) throw new Refusal(`The body is XML, in which ${JSON.stringify(clip(whole, 60))} is no name.`);
  return whole;
}

const declaration = ({ prefix, namespace }: XmlForm): string[] =>
  namespace ? [attribute(prefix ? qualified(prefix, { prefix: "xmlns" }) : "xmlns", namespace)] : [];

/** A schema's own form, and over it the one that stands beside its `ref`. */
const formOf = (schema: Schema, lookup: SchemaLookup): XmlForm => ({
  ...(schema.ref === undefined ? {} : lookup(schema.ref)?.xml),
  ...schema.xml,
});

function element(fallback: string, value: Json, schema: Schema, form: XmlForm, lookup: SchemaLookup): string {
  const variants = variantsOf(schema, lookup);
  const name = form.name ?? fallback;
  const attributes = new Set(declaration(form));
  let inner = "";
  if (value === null) attributes.add(NIL);
  else if (Array.isArray(value)) {
    const items = variants.find((variant) => variant.items)?.items ?? {};
    const itemForm = formOf(items, lookup);
    const each = form.node === "wrapped" ? itemForm : { ...form, node: undefined, ...itemForm };
    inner = value.map((item) => element(name, item, items, each, lookup)).join("");
    if (form.node !== "wrapped") return inner;
  } else if (isObject(value)) {
    const order = form.order ?? variants.flatMap(({ xml }) => xml?.order ?? []);
    for (const key of new Set([...order.filter((each) => Object.hasOwn(value, each)), ...Object.keys(value)])) {
      const [property = {}] = variants.flatMap(({ properties, values }) => own(properties, key) ?? (values || []));
      const [member = null, memberForm] = [own(value, key), formOf(property, lookup)];
      if (memberForm.node === "text") inner += content(member ?? "");
      else if (memberForm.node === "attribute") {
        const written = attribute(qualified(memberForm.name ?? key, memberForm), member ?? "");
        for (const text of [...(memberForm.prefix ? declaration(memberForm) : []), written]) attributes.add(text);
      } else inner += element(key, member, property, memberForm, lookup);
    }
  } else inner = content(value);
  const tag = qualified(name, form);
  return `<${tag}${[...attributes].join("")}>${inner}</${tag}>`;
}

export function writeXml({ schema, root }: Body, value: Json, lookup: SchemaLookup): string {
  // Where the schema has no name, its only property is the outermost element.
  const members = isObject(value) ? Object.entries(value) : [];
  const [key, member] = (root === undefined && members.length === 1 && members[0]) || [];
  const isWrapper =
    key !== undefined && isObject(member) && Object.keys(resolve(schema, lookup).properties ?? {}).length < 2;
  const outer = isWrapper ? (own(resolve(schema, lookup).properties, key) ?? {}) : schema;
  const form: XmlForm = { ...formOf(outer, lookup), node: "wrapped" };
  const xml = element(isWrapper ? key : (root ?? "root"), isWrapper ? member : value, outer, form, lookup);
  return `<?xml version="1.0" encoding="UTF-8"?>${xml}`;
}
