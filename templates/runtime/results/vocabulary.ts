import { LRUCache } from "lru-cache";
import { readName } from "../../model/fields.ts";
import { wordsOf } from "../../model/words.ts";

/** What a field is for, with its worth to someone who decides on a list and how many columns it may have. */
export const ROLES = {
  id: { worth: 100, most: 2 },
  name: { worth: 95, most: 2 },
  error: { worth: 90, most: 3 },
  state: { worth: 85, most: 2 },
  schedule: { worth: 78, most: 2 },
  concern: { worth: 77, most: 2 },
  amount: { worth: 75, most: 4 },
  owner: { worth: 70, most: 1 },
  contact: { worth: 69, most: 2 },
  date: { worth: 65, most: 1 },
  count: { worth: 62, most: 4 },
  tags: { worth: 58, most: 1 },
  kind: { worth: 54, most: 3 },
  reference: { worth: 45, most: 2 },
  flag: { worth: 40, most: 2 },
  text: { worth: 35, most: 1 },
  other: { worth: 30, most: 4 },
  link: { worth: 20, most: 1 },
  noise: { worth: 0, most: 0 },
} satisfies Record<string, { worth: number; most: number }>;

export type Role = keyof typeof ROLES;

/** The roles beyond id, name and state. Tried in order on the field's words, joined by underscores. Within a role, an earlier choice is the better one. */
const NAMES: [Role, string][] = [
  ["error", "(.*_)?(error|failure)s?(_(code|message|reason|description))?"],
  ["concern", "severity priority reason"],
  [
    "amount",
    "quantity|qty|stock|inventory|usage|duration (grand_)?total|amount|price currency (.*_)?(price|amount|total|balance|cost|quantity|currency)|amount_.* (.*_)?unit",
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
const NOISE = /avatar|(^|_)(etag|typename|links|colou?r_hex|thumbnail|icon|api_version)(_|$)/;
/** The ids that people quote. Beside an `id`, one of them tells more than a second opaque one. */
const SHORT_ID = /^(number|key)$/;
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
  const meant = readName(key);
  const match: { role: Role; rank: number } | undefined = meant
    ? { role: meant.meaning, rank: SHORT_ID.test(name) ? 0.25 : meant.rank / 2 }
    : PATTERNS.find(({ pattern }) => pattern.test(name));
  return {
    name,
    bare: words.join(""),
    subject: words.flatMap((word) => (FORM.test(word) ? [] : word.replace(/s$/, ""))).join("_"),
    match,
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
