import type { Schema } from "../../../model/plan/schema.ts";
import { timeAt, timestamp } from "./clock.ts";
import { isNamed, matchName, plainName } from "./names.ts";
import { fitToSchema } from "./pattern.ts";
import { html, isPost, markdown, sentences } from "./prose.ts";
import { characters, draw, pick, type Spot } from "./spot.ts";
import { CITIES, HANDLES, NAMES, TAGS, TITLES } from "./vocabulary.ts";

type Maker = (spot: Spot, example?: string) => string;

const DIGITS = "0123456789";
const HEX = `${DIGITS}abcdef`;
const LETTERS = "abcdefghjkmnpqrstuvwxyz";

/** Takes the choices in turn, so that no two records of a collection share one. */
function inTurn(spot: Spot, choices: string[], joiner: string): string {
  const round = Math.floor(spot.index / choices.length);
  return `${choices[(spot.ownerSeed + spot.index) % choices.length]}${round > 0 ? `${joiner}${round + 1}` : ""}`;
}

const isPerson = isNamed(/user|author|owner|member|assignee|creator|follower|contributor|actor|sender|customer|^me$/);
const handle: Maker = (spot) => inTurn(spot, HANDLES, "");
const title: Maker = (spot) => inTurn(spot, TITLES, ", part ");
const TAG = /(^|_)(tags?|tag_list|labels?|topics?|category|categories)$/;
const isTag = isNamed(TAG);
const tag: Maker = (spot) => inTurn(spot, TAGS, "-");
const word: Maker = (spot) => inTurn(spot, NAMES, "-");
const name: Maker = (spot) => {
  if (isPerson(spot.owner)) return handle(spot);
  return isTag(spot.owner) ? tag(spot) : word(spot);
};
const slug: Maker = (spot) => (isPost(spot.owner) ? plainName(title(spot)).replaceAll("_", "-") : name(spot));
const email: Maker = (spot) => `${handle(spot)}@example.com`;
const time: Maker = (spot) => timestamp(timeAt(spot));
const host: Maker = (spot) => `${word(spot)}.example.com`;
const ip: Maker = (spot) => `192.0.2.${1 + draw(spot, 254)}`;
const path: Maker = (spot) => `${plainName(spot.owner).replace(/[^a-z\d]+/g, "-") || "items"}/${name(spot)}`;
const isPicture = isNamed(/image|avatar|logo|icon|photo|thumb|picture/);
const url: Maker = (spot) => `https://example.com/${path(spot)}${isPicture(spot.name) ? ".png" : ""}`;
const uuid: Maker = (spot) => characters(spot, HEX, 30).replace(/(.{8})(.{4})(.{3})(.{3})/, "$1-$2-4$3-a$4-");

/** Keeps an example's prefix, punctuation and length, and redraws the rest. */
function imitate(spot: Spot, example: string): string {
  if (/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(example)) return uuid(spot);
  const prefix = /^([A-Za-z]+[_-]|[A-Z]{2,4}(?=.{6})|[1-9](?=\d{4}))/.exec(example)?.[0] ?? "";
  const rest = example.slice(prefix.length);
  const lower = /^[\da-f-]+$/.test(rest) ? HEX.slice(10) : LETTERS;
  const redraw = (character: string, at: number): string => {
    const letters = character <= "Z" ? LETTERS.toUpperCase() : lower;
    const alphabet = character <= "9" ? DIGITS : letters;
    return alphabet[draw(spot, alphabet.length, at)] as string;
  };
  return prefix + rest.replace(/[\dA-Za-z]/g, redraw);
}

const id: Maker = (spot, example) =>
  example && example.length > 4 ? imitate(spot, example) : characters(spot, LETTERS + DIGITS, 12);

const exampleOr =
  (...choices: string[]): Maker =>
  (spot, example) =>
    example ?? pick(spot, choices);

const FORMATS = new Map<string | undefined, Maker>([
  ["date-time", time],
  ["date", (spot) => time(spot).slice(0, 10)],
  ["time", (spot) => time(spot).slice(11)],
  ["duration", (spot) => `PT${1 + draw(spot, 59)}M`],
  ["email", email],
  ["uuid", uuid],
  ["hostname", host],
  ["ipv4", ip],
  ["ipv6", (spot) => `2001:db8::${characters(spot, HEX, 4)}`],
  ["json-pointer", (spot) => `/${path(spot)}`],
  ["byte", (spot) => btoa(sentences(spot, 1))],
  ["binary", (spot) => btoa(sentences(spot, 1))],
  ...["uri", "url", "uri-reference", "uri-template", "iri"].map((format): [string, Maker] => [format, url]),
  ...["int32", "int64", "uint32", "uint64"].map((format): [string, Maker] => [
    format,
    (spot) => String(1000 + draw(spot, 900_000)),
  ]),
]);

const makerFor = matchName<Maker>(
  [
    [/(^|_)(urls?|uri|href|links?|website|homepage|image|avatar)$/, url],
    [/(^|_)(at|date|time|timestamp|created|updated|modified)$|^date_/, time],
    [/(^|_)(uuid|guid)$/, uuid],
    [/(^|_)(sha|hash|digest|checksum)$/, (spot) => characters(spot, HEX, 40)],
    [/(^|_)(ids?|sid|sku|key|token|secret|identifier|id_code)$/, id],
    [/e_?mails?(_address)?$/, email],
    [/(^|_)(login|user_?name|handle|nickname|author|owner|user|by|first_name|last_name)$/, handle],
    [/(^|_)(title|subject|headline)$/, title],
    [/(^|_)slug$/, slug],
    [/(^|_)html$/, html],
    [/(^|_)(body|content|markdown|text)$/, markdown],
    [
      /(^|_)(description|summary|message|comments?|notes?|bio|reason|details?|excerpt|tag_?line)$/,
      (spot) => sentences(spot, 1),
    ],
    [TAG, tag],
    [/(^|_)name$/, name],
    [/(^|_)path$/, path],
    [/(^|_)(host|hostname|domain)$/, host],
    [/(^|_)ip(_address)?$/, ip],
    [/phone|mobile|contact_number/, (spot) => `+120255501${characters(spot, DIGITS, 2)}`],
    [/(^|_)(city|location)$/, (spot) => pick(spot, CITIES)],
    [/(^|_)(address|street)(_line)?_?\d?$/, (spot) => `${1 + draw(spot, 200)} Example Street`],
    [/(zip|postal|pin)_?(code)?$/, (spot) => String(10_000 + draw(spot, 89_999))],
    [/colou?r/, (spot) => `#${characters(spot, HEX, 6)}`],
    [/(^|_)version$/, (spot) => `1.${spot.index}.${draw(spot, 9)}`],
    [/currency/, exampleOr("USD")],
    [/country/, exampleOr("US", "IN", "PT")],
    [/language|locale/, exampleOr("en")],
    [/time_?zone/, exampleOr("UTC")],
    [/(mime|media|content)_?type$/, exampleOr("text/plain")],
    [/(^|_)(status|state)$/, exampleOr("active")],
    [/(^|_)(type|kind)$/, exampleOr("standard")],
  ],
  (spot, example) => (example && /\d.*\d.*\d/.test(example) ? imitate(spot, example) : (example ?? pick(spot, NAMES))),
);

export function inventString(schema: Schema, spot: Spot): string {
  const example = schema.example === undefined ? undefined : String(schema.example);
  return fitToSchema((FORMATS.get(schema.format) ?? makerFor(spot.name))(spot, example), schema, spot);
}
