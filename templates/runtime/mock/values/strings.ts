import { readName } from "../../../model/fields.ts";
import { memoised } from "../../../model/memo.ts";
import { singular } from "../../../model/nouns.ts";
import type { Schema } from "../../../model/plan/schema.ts";
import { plainName, wordsOf } from "../../../model/words.ts";
import { timeAt, timestamp } from "./clock.ts";
import { type Context, characters, draw, isNamed, matchName, ofOwner, pick } from "./context.ts";
import { CITIES, DESCRIPTIONS, html, isPost, markdown, NAMES, PEOPLE, sentences, TAGS, TITLES } from "./prose.ts";

type Maker = (context: Context, example?: string) => string;

const DIGITS = "0123456789";
const HEX = `${DIGITS}abcdef`;
const LETTERS = "abcdefghjkmnpqrstuvwxyz";

/** Takes the choices in turn, so that no two records of a collection share one. */
function inTurn(context: Context, choices: string[], joiner: string): string {
  const round = Math.floor(context.index / choices.length);
  return `${choices[(context.ownerSeed + context.index) % choices.length]}${round > 0 ? `${joiner}${round + 1}` : ""}`;
}

export const isPerson = isNamed(
  /user|author|owner|member|assignee|creator|follower|contributor|actor|sender|customer|contact|people|person|committer|employee|buyer|seller|reporter|attendee|student|teacher|patient|player|subscriber|recipient|(^|_)(me|by|leads?)$/,
);
const isWork = isNamed(/(^|_)(task|issue|ticket|card|todo|meeting|event|goal|milestone|note)s?$/);
const person: Maker = (context) => inTurn(context, PEOPLE, " ");
const handle: Maker = (context) => person(context).toLowerCase().replaceAll(" ", "");
const title: Maker = (context) => inTurn(context, TITLES, ", part ");
const TAG = /(^|_)(tags?|tag_list|labels?|topics|category|categories)$/;
const isTag = isNamed(TAG);
const tag: Maker = (context) => inTurn(context, TAGS, "-");
const word: Maker = (context) => inTurn(context, NAMES, "-");
const key: Maker = (context) => (isPerson(context.owner) ? handle : isTag(context.owner) ? tag : word)(context);

/** Written as the example is: with its leading slash or folder, its capital and its extension. */
const name: Maker = (context, example) => {
  if (isPerson(context.owner) && (example?.includes(" ") ?? true)) return person(context);
  if (isWork(context.owner) && (example?.includes(" ") ?? true)) return title(context);
  const [, folder = "", first = "", extension = ""] = /^(\S*\/)?(.).*?(\.[a-z]{2,4})?$/.exec(example ?? "") ?? [];
  const made = key(context);
  return folder + (/[A-Z]/.test(first) ? made.replace(/./, (letter) => letter.toUpperCase()) : made) + extension;
};
/** `company_name` names a company, whatever record holds it. */
const nameOfNoun: Maker = (context, example) =>
  name({ ...context, owner: wordsOf(context.name).slice(0, -1).join("_"), ownerSeed: context.seed }, example);
const slug: Maker = (context) =>
  isPost(context.owner) ? plainName(title(context)).replaceAll("_", "-") : key(context);
const email: Maker = (context) => `${person(context).toLowerCase().replaceAll(" ", ".")}@example.com`;
const sentence: Maker = (context) => sentences(context, 1);
const version: Maker = (context, example = "") =>
  `${example.startsWith("v") ? "v" : ""}1.${context.index}.${draw(context, 4)}`;
const host: Maker = (context) => `${word(context)}.example.com`;
const ip: Maker = (context) => `192.0.2.${1 + draw(context, 254)}`;
const path: Maker = (context) => `${plainName(context.owner).replace(/[^a-z\d]+/g, "-") || "items"}/${key(context)}`;
const isPicture = isNamed(/image|avatar|logo|icon|photo|thumb|picture/);
const url: Maker = (context) => `https://example.com/${path(context)}${isPicture(context.name) ? ".png" : ""}`;
const uuid: Maker = (context) => characters(context, HEX, 30).replace(/(.{8})(.{4})(.{3})(.{3})/, "$1-$2-4$3-a$4-");

/** Keeps an example's prefix, punctuation and length, and redraws the rest. */
function imitate(context: Context, example: string): string {
  if (/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(example)) return uuid(context);
  const prefix = /^([A-Za-z]+[_-]|[a-z]+\d*:|[A-Z]{2,4}(?=.{6})|[A-Z](?=\d)|[1-9](?=\d{4}))/.exec(example)?.[0] ?? "";
  const rest = example.slice(prefix.length);
  const lower = /^[\da-f-]+$/.test(rest) ? HEX.slice(10) : LETTERS;
  const redraw = (character: string, at: number): string => {
    const letters = character <= "Z" ? LETTERS.toUpperCase() : lower;
    const alphabet = character <= "9" ? DIGITS : letters;
    return alphabet[draw(context, alphabet.length, at)] as string;
  };
  return prefix + rest.replace(/[\dA-Za-z]/g, redraw);
}

/** A name of parts between colons, which ends in the record's own. */
const resourceName: Maker = (context, example) =>
  example?.replace(/[^/:]*$/, key(context)) ??
  `${/urn/i.test(context.name) ? "urn:example" : "arn:aws:example:us-east-1:123456789012"}:${path(context)}`;

const id: Maker = (context, example) => {
  // An id that is a path ends in the record's name.
  if (example && /\/.+\//.test(example)) return example.replace(/[^/]*$/, key(context));
  // Redrawing a few digits would give two records one id, so a short serial counts on.
  const [, prefix, serial] = /^(\D*)([1-9]\d{0,6})$/.exec(example ?? "") ?? [];
  if (serial) return `${prefix}${Number(serial) + 10 + context.index * 5}`;
  if (example && /^[A-Z]{2,5}$/.test(example))
    return word(context)
      .replace(/(?<=^...)[a-z]+/, "")
      .toUpperCase();
  if (example && /^[a-z_-]+$/.test(example)) return key(context);
  return example && example.length > 4 ? imitate(context, example) : characters(context, LETTERS + DIGITS, 12);
};

/** An address, or a path where the example is one. */
const link: Maker = (context, example) =>
  example?.startsWith("/") ? example.replace(/[^/]+$/, (last) => id(context, last)) : url(context);

const exampleOr =
  (...choices: string[]): Maker =>
  (context, example) =>
    example ?? pick(context, choices);

const FORMATS = new Map<string | undefined, Maker>([
  ["time", (context) => timestamp(timeAt(context)).slice(11)],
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

/** For a field of unknown meaning. It may be what tells records apart, unless they have a name for that. */
const other: Maker = (context, example) => {
  if (example === undefined) return context.named ? "standard" : word({ ...context, ownerSeed: context.seed });
  const isCode = /^[\w-]{8,80}$/.test(example) && /[a-z]/i.test(example) && /\d.*\d.*\d/.test(example);
  return isCode ? imitate(context, example) : example;
};

const makerNamed = matchName<Maker>(
  [
    [/(^|_)(urls?|uri|href|links?|website|homepage|avatar|permalink|endpoint)$|^self$/, link],
    [/(^|_)[au]rn$/, resourceName],
    [/(^|_)images?$/, (context, example) => (example && !example.includes("//") ? example : url(context))],
    [/(^|_)(uuid|guid|uid)$/, (context, example) => (example ? id : uuid)(context, example)],
    [
      /(^|_)(sha|hash|digest|checksum|etag|fingerprint)$/,
      (context, example) => imitate(context, example ?? "0a".repeat(20)),
    ],
    [/(^|_)([a-z]?ids?|sku|key|token|secret|identifier)$/, id],
    [/e_?mails?(_address)?$/, email],
    [/(^|_)(first|middle|given)_?name$/, (context) => person(context).replace(/ .*/, "")],
    [/(^|_)(last|family|sur)_?name$/, (context) => person(context).replace(/\S+ /, "")],
    [/(^|_)(real|customer|author|contact|actor|owner)_name(_|$)/, person],
    [/(^|_)(login|user_?name|handle|nickname)$/, handle],
    [
      /(^|_)(author|owner|user|creator|by)$/,
      (context, example) => (/\d\d/.test(example ?? "") ? id : handle)(context, example),
    ],
    [
      /(^|_)(title|subject|headline|heading|caption|topic)$|^summary$/,
      (context, example) =>
        isPerson(context.owner) && context.name === "title" ? (example ?? "Manager") : title(context),
    ],
    [/(^|_)slug$/, slug],
    [/(^|_)(description|notes?|memo)$/, (context) => pick(context, DESCRIPTIONS)],
    [/(^|_)html$/, html],
    [
      /(^|_)(body|content|markdown)$/,
      (context, example) => (example && !isPost(context.owner) ? sentence : markdown)(context),
    ],
    [/(^|_)(summary|message|text|snippet|comments?|bio|details?|excerpt|tag_?line|agenda)$/, sentence],
    [/^api_version$/, exampleOr("v1")],
    [/(^|_)version$|^tag_name$/, version],
    [TAG, tag],
    [/(^|_)file_?name$/, (context, example) => name(context, example ?? "report.pdf")],
    [/^((display|full|friendly|legal|short)_)?names?$/, name],
    [/_names?$/, nameOfNoun],
    [/(^|_)(path|directory|folder)$/, (context, example) => example ?? path(context)],
    [/(^|_)(host|hostname|domain|server|fqdn)$/, host],
    [/(^|_)ip(_?v?4)?(_?addr(ess)?)?$/, ip],
    [/(^|_)(cidr|subnet)(_block)?$/, (context) => `10.${context.index % 256}.0.0/16`],
    [/(^|_)mac(_address)?$/, (context) => `02${characters(context, HEX, 10).replace(/../g, ":$&")}`],
    [/phone|mobile|contact_number/, (context) => `+120255501${characters(context, DIGITS, 2)}`],
    [/(^|_)(city|location)$/, (context) => pick(context, CITIES)],
    [/(^|_)(address|street)(_line)?_?\d?$|^line_?\d$/, (context) => `${1 + draw(context, 200)} Example Street`],
    [/(zip|postal|pin)_?(code)?$/, (context) => String(10_000 + draw(context, 89_999))],
    [
      /colou?r/,
      (context, example = "#") =>
        /^#|\d/.test(example) ? `${example[0] === "#" ? "#" : ""}${characters(context, HEX, 6)}` : example,
    ],
    [/(^|_)(price|amount|cost|balance|total)$/, (context) => `${4 + draw(ofOwner(context), 120)}.99`],
    [
      /(^|_)(number|no|code|reference|serial|barcode)$(?<!(currency|country|language)_code)/,
      (context, example) => id(context, example ?? "A-1000"),
    ],
    [/(^|_)(count|size|quantity|minutes|seconds)$/, exampleOr("5", "12", "30", "60")],
    [/currency/, exampleOr("USD")],
    [/country/, exampleOr("US", "IN", "PT")],
    [/(^|_)region$/, exampleOr("us-east-1", "eu-west-1")],
    [/(^|_)(period|interval|frequency)$/, exampleOr("monthly", "weekly")],
    [/(^|_)(visibility|privacy|access)$/, exampleOr("public", "private")],
    [/(^|_)(action|event|operation)$/, exampleOr("create", "update", "delete")],
    [/(^|_)role$/, exampleOr("member", "admin")],
    [/language|locale/, exampleOr("en")],
    [/time_?zone|^tz$/, exampleOr("UTC")],
    [/(^|_)(branch|ref)$/, exampleOr("main")],
    [/(mime|media|content)_?type$/, exampleOr("text/plain")],
    [/(^|_)(status|state|phase)$/, exampleOr("active", "active", "pending")],
    [/^(kind|object)$/, (context, example) => example ?? singular(context.owner)],
    [/(^|_)(type|kind|mode|reason|policy)$/, exampleOr("standard")],
  ],
  other,
);

/** What a description says that its field is: `IP_address` for "The IP address of the host". */
const subjectOf = memoised((description) =>
  plainName(
    description.slice(0, 80).split(/[.,:;]\s|\s(?:of|for|that|which|to|in|on|with|from|if|when|used|is)\s/)[0] ?? "",
  ),
);

/** By the field's name, then by what its description calls it, then by its name's earlier words, as in `clone_url_ssh`. */
function makerFor(name: string, description: string): Maker {
  const named = makerNamed(name);
  if (named !== other) return named;
  const words = wordsOf(name).map(singular);
  const beginnings = words.map((_, at) => words.slice(0, words.length - at).join("_"));
  const [whole = "", ...earlier] = beginnings;
  // An earlier word is often only the owner, as in `user_agent`, so it counts where it names a form.
  const forms = earlier.filter((some) => [link, ip, email, id].includes(makerNamed(some)));
  return [whole, subjectOf(description), ...forms].map(makerNamed).find((maker) => maker !== other) ?? other;
}

const isOwnKind = isNamed(/^(resource|object|entity)_type$/);

export function inventString(schema: Schema, context: Context): string {
  const given = context.example ?? schema.default;
  // Tools that write documents put the type's name where an example is missing.
  const example = typeof given === "object" || !given || given === "string" ? undefined : String(given);
  const formatted = FORMATS.get(schema.format);
  if (formatted) return formatted(context, example);
  // A schema that many kinds of record extend has the example of only one.
  if (isOwnKind(context.name) && given === schema.example)
    return isPerson(context.owner) ? "user" : singular(context.owner);
  if (given === "" && context.example === "" && !readName(context.name)) return "";
  if (context.literal && example) return example;
  const { description = "" } = schema;
  // An example shows the form better than a guess from prose does.
  const made = (example ? makerNamed(context.name) : makerFor(context.name, description))(context, example);
  return /currency/i.test(context.name) && /lower-?case/i.test(description) ? made.toLowerCase() : made;
}
