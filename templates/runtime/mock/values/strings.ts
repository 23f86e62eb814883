import type { Schema } from "../../../model/plan/schema.ts";
import { timeAt, timestamp } from "./clock.ts";
import { type Context, characters, draw, pick } from "./context.ts";
import { isNamed, matchName, plainName } from "./names.ts";
import { fitToSchema } from "./pattern.ts";
import { html, isPost, markdown, sentences } from "./prose.ts";
import { CITIES, HANDLES, NAMES, TAGS, TITLES } from "./vocabulary.ts";

type Maker = (context: Context, example?: string) => string;

const DIGITS = "0123456789";
const HEX = `${DIGITS}abcdef`;
const LETTERS = "abcdefghjkmnpqrstuvwxyz";

/** Takes the choices in turn, so that no two records of a collection share one. */
function inTurn(context: Context, choices: string[], joiner: string): string {
  const round = Math.floor(context.index / choices.length);
  return `${choices[(context.ownerSeed + context.index) % choices.length]}${round > 0 ? `${joiner}${round + 1}` : ""}`;
}

const isPerson = isNamed(/user|author|owner|member|assignee|creator|follower|contributor|actor|sender|customer|^me$/);
const handle: Maker = (context) => inTurn(context, HANDLES, "");
const title: Maker = (context) => inTurn(context, TITLES, ", part ");
const TAG = /(^|_)(tags?|tag_list|labels?|topics?|category|categories)$/;
const isTag = isNamed(TAG);
const tag: Maker = (context) => inTurn(context, TAGS, "-");
const word: Maker = (context) => inTurn(context, NAMES, "-");
const name: Maker = (context) => {
  if (isPerson(context.owner)) return handle(context);
  return isTag(context.owner) ? tag(context) : word(context);
};
const slug: Maker = (context) =>
  isPost(context.owner) ? plainName(title(context)).replaceAll("_", "-") : name(context);
const email: Maker = (context) => `${handle(context)}@example.com`;
const time: Maker = (context) => timestamp(timeAt(context));
const host: Maker = (context) => `${word(context)}.example.com`;
const ip: Maker = (context) => `192.0.2.${1 + draw(context, 254)}`;
const path: Maker = (context) => `${plainName(context.owner).replace(/[^a-z\d]+/g, "-") || "items"}/${name(context)}`;
const isPicture = isNamed(/image|avatar|logo|icon|photo|thumb|picture/);
const url: Maker = (context) => `https://example.com/${path(context)}${isPicture(context.name) ? ".png" : ""}`;
const uuid: Maker = (context) => characters(context, HEX, 30).replace(/(.{8})(.{4})(.{3})(.{3})/, "$1-$2-4$3-a$4-");

/** Keeps an example's prefix, punctuation and length, and redraws the rest. */
function imitate(context: Context, example: string): string {
  if (/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(example)) return uuid(context);
  const prefix = /^([A-Za-z]+[_-]|[A-Z]{2,4}(?=.{6})|[1-9](?=\d{4}))/.exec(example)?.[0] ?? "";
  const rest = example.slice(prefix.length);
  const lower = /^[\da-f-]+$/.test(rest) ? HEX.slice(10) : LETTERS;
  const redraw = (character: string, at: number): string => {
    const letters = character <= "Z" ? LETTERS.toUpperCase() : lower;
    const alphabet = character <= "9" ? DIGITS : letters;
    return alphabet[draw(context, alphabet.length, at)] as string;
  };
  return prefix + rest.replace(/[\dA-Za-z]/g, redraw);
}

const id: Maker = (context, example) =>
  example && example.length > 4 ? imitate(context, example) : characters(context, LETTERS + DIGITS, 12);

const exampleOr =
  (...choices: string[]): Maker =>
  (context, example) =>
    example ?? pick(context, choices);

const FORMATS = new Map<string | undefined, Maker>([
  ["date-time", time],
  ["date", (context) => time(context).slice(0, 10)],
  ["time", (context) => time(context).slice(11)],
  ["duration", (context) => `PT${1 + draw(context, 59)}M`],
  ["email", email],
  ["uuid", uuid],
  ["hostname", host],
  ["ipv4", ip],
  ["ipv6", (context) => `2001:db8::${characters(context, HEX, 4)}`],
  ["json-pointer", (context) => `/${path(context)}`],
  ["byte", (context) => btoa(sentences(context, 1))],
  ["binary", (context) => btoa(sentences(context, 1))],
  ...["uri", "url", "uri-reference", "uri-template", "iri"].map((format): [string, Maker] => [format, url]),
  ...["int32", "int64", "uint32", "uint64"].map((format): [string, Maker] => [
    format,
    (context) => String(1000 + draw(context, 900_000)),
  ]),
]);

const makerFor = matchName<Maker>(
  [
    [/(^|_)(urls?|uri|href|links?|website|homepage|image|avatar)$/, url],
    [/(^|_)(at|date|time|timestamp|created|updated|modified)$|^date_/, time],
    [/(^|_)(uuid|guid)$/, uuid],
    [/(^|_)(sha|hash|digest|checksum)$/, (context) => characters(context, HEX, 40)],
    [/(^|_)(ids?|sid|sku|key|token|secret|identifier|id_code)$/, id],
    [/e_?mails?(_address)?$/, email],
    [/(^|_)(login|user_?name|handle|nickname|author|owner|user|by|first_name|last_name)$/, handle],
    [/(^|_)(title|subject|headline)$/, title],
    [/(^|_)slug$/, slug],
    [/(^|_)html$/, html],
    [/(^|_)(body|content|markdown|text)$/, markdown],
    [
      /(^|_)(description|summary|message|comments?|notes?|bio|reason|details?|excerpt|tag_?line)$/,
      (context) => sentences(context, 1),
    ],
    [TAG, tag],
    [/(^|_)name$/, name],
    [/(^|_)path$/, path],
    [/(^|_)(host|hostname|domain)$/, host],
    [/(^|_)ip(_address)?$/, ip],
    [/phone|mobile|contact_number/, (context) => `+120255501${characters(context, DIGITS, 2)}`],
    [/(^|_)(city|location)$/, (context) => pick(context, CITIES)],
    [/(^|_)(address|street)(_line)?_?\d?$/, (context) => `${1 + draw(context, 200)} Example Street`],
    [/(zip|postal|pin)_?(code)?$/, (context) => String(10_000 + draw(context, 89_999))],
    [/colou?r/, (context) => `#${characters(context, HEX, 6)}`],
    [/(^|_)version$/, (context) => `1.${context.index}.${draw(context, 9)}`],
    [/currency/, exampleOr("USD")],
    [/country/, exampleOr("US", "IN", "PT")],
    [/language|locale/, exampleOr("en")],
    [/time_?zone/, exampleOr("UTC")],
    [/(mime|media|content)_?type$/, exampleOr("text/plain")],
    [/(^|_)(status|state)$/, exampleOr("active")],
    [/(^|_)(type|kind)$/, exampleOr("standard")],
  ],
  (context, example) =>
    example && /\d.*\d.*\d/.test(example) ? imitate(context, example) : (example ?? pick(context, NAMES)),
);

export function inventString(schema: Schema, context: Context): string {
  const example = schema.example === undefined ? undefined : String(schema.example);
  return fitToSchema((FORMATS.get(schema.format) ?? makerFor(context.name))(context, example), schema, context);
}
