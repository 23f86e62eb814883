import { LRUCache } from "lru-cache";
import { wordsOf } from "../../model/words.ts";

/** What a field is for, with its worth to someone who decides on a list and how many of its kind are worth that. */
export const ROLES = {
  id: [100, 2],
  name: [95, 2],
  error: [90, 3],
  state: [85, 2],
  schedule: [78, 2],
  concern: [77, 2],
  amount: [75, 4],
  owner: [70, 1],
  contact: [69, 2],
  date: [65, 1],
  count: [62, 4],
  tags: [58, 1],
  kind: [54, 3],
  reference: [45, 2],
  flag: [40, 2],
  text: [35, 1],
  other: [30, 4],
  link: [20, 1],
  noise: [0, 0],
} satisfies Record<string, [worth: number, seats: number]>;

export type Role = keyof typeof ROLES;

/** Tried in order on the field's words, joined by underscores. Within a role, an earlier choice is the better one. */
const NAMES: [Role, string][] = [
  ["id", "sku number iid id _?key sha uuid|sid uid id_code code index"],
  ["name", "(display_)?title full_name username login tag_name name subject (display|friendly|file|first|last)_?name"],
  ["error", "(.*_)?(error|failure)s?(_(code|message|reason|description))?"],
  ["state", "state status conclusion .*_(state|status) (is_)?(published|draft|private|active|enabled|unread)"],
  ["concern", "severity priority reason"],
  [
    "amount",
    "quantity|qty|stock|inventory|usage|duration (.*_)?(price|amount|total|balance|cost|quantity|currency) (.*_)?unit",
  ],
  ["owner", "author user owner creator created_by|actor|sender|customer|seller|contact|client|vendor"],
  ["contact", "from to|recipient email(_address)? phone(_number)?"],
  ["tags", "labels tag_list tags assignees? topics categor(y|ies)"],
  ["kind", "path type ref|environment|region (.*_)?(kind|role|language|priority|severity|version|branch) event"],
  ["text", "message body text content (body|content)_.* comments? summary description notes?"],
];
const PATTERNS = NAMES.flatMap(([role, choices]) =>
  choices.split(" ").map((choice, rank) => ({ role, rank, pattern: new RegExp(`^(${choice})$`) })),
);
const NOISE =
  /(^|_)((gr)?avatar|(node_id|etag|type_of|typename|links|colou?r_hex|readable|thumbnail|icon|api_version)(_|$))/;
const LINKS = [/^(html|web)_url$|^permalink$/, /download_url/, /^(url|link|href)$/, /clone|website|homepage/, /./];
const DATES = [/publish/, /creat|^(date|time|timestamp)$|order/, /updat|modif/, /./];
const SCHEDULES = [/(^|_)(due|deadline|by|until)(_|$)/, /(^|_)(starts?|ends?|expires?|scheduled|begin)(_|$)/];
const COUNTS = [/star|reaction|like|vote|view|score|rating/, /comment|repl|issue|size|download/, /count|^num_/];
/** Words for the form of a value, which say nothing of what it is about. */
const FORM = /^(at|on|date|time|timestamp|count|list|string|formatted|normalized)$/;

function read(key: string) {
  const words = wordsOf(key);
  const name = words.join("_");
  const rankIn = (patterns: RegExp[]): number => patterns.findIndex((pattern) => pattern.test(name));
  return {
    name,
    bare: words.join(""),
    subject: words.flatMap((word) => (FORM.test(word) ? [] : word.replace(/s$/, ""))).join("_"),
    match: PATTERNS.find(({ pattern }) => pattern.test(name)),
    isNoise: NOISE.test(name),
    isLink: /(^|_)(url|uri|href)s?$/.test(name),
    isTime: /(^|_)(at|on|ts|time|timestamp|date|due|start|end|[a-z]+ed|expires)(_(ms|utc))?$/.test(name),
    isVersion: /(^|_)(version|release|revision|tag)(_|$)/.test(name),
    link: rankIn(LINKS),
    date: rankIn(DATES),
    schedule: rankIn(SCHEDULES),
    count: rankIn(COUNTS),
  };
}

type Reading = ReturnType<typeof read>;

// The same keys come with every reply, and reading them is most of a summary's work.
const readings = new LRUCache<string, Reading>({ maxSize: 200_000, sizeCalculation: (_, key) => key.length + 20 });

/** What a key says of its field, and its rank should the value be a link, a date, a schedule or a count. */
export function readKey(key = ""): Reading {
  const known = readings.peek(key);
  if (known) return known;
  const reading = read(key);
  readings.set(key, reading);
  return reading;
}
