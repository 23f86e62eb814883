import { LRUCache } from "lru-cache";
import type { Json } from "../json.ts";
import type { Schema } from "../plan/schema.ts";
import { wordsOf } from "../words.ts";
import { cellText } from "./cells.ts";
import { type Leaf, leafValue, leavesOf } from "./leaves.ts";
import type { Column } from "./table.ts";

/** What a field is for, with its worth to someone who decides on a list and how many of its kind are worth that. */
const ROLES = {
  id: [100, 2],
  name: [95, 2],
  error: [90, 3],
  state: [85, 2],
  amount: [75, 3],
  owner: [70, 1],
  schedule: [68, 2],
  date: [65, 1],
  tags: [60, 1],
  count: [55, 3],
  kind: [52, 2],
  reference: [45, 2],
  flag: [40, 2],
  text: [35, 1],
  other: [30, 4],
  link: [20, 1],
  noise: [0, 0],
} satisfies Record<string, [worth: number, seats: number]>;

export type Role = keyof typeof ROLES;

export interface Field extends Leaf, Column {
  role: Role;
  worth: number;
}

/** What is known of items beside their values. */
export interface Hints {
  /** What the operation's path and the envelope may call them, in snake case. */
  nouns: string[];
  properties: Map<string, Schema>;
}

/** Tried in order on the field's words, joined by underscores. Within a pattern, an earlier choice is the better one. */
const NAMES: [Role, string[]][] = [
  ["id", ["number", "iid", "id", "key", "sha", "uuid", "sid", "uid", "sku", "id_code", "code", "index"]],
  ["name", ["title", "full_name", "username", "login", "tag_name", "name", "subject", "(display|friendly|file)_?name"]],
  ["error", ["(.*_)?(error|failure)s?(_(code|message|reason|description))?"]],
  [
    "state",
    ["state", "status", "conclusion", ".*_(state|status)", "(is_)?(published|draft|private|active|enabled|unread)"],
  ],
  ["amount", ["(.*_)?(price|amount|total|balance|cost|quantity|qty|stock|currency)"]],
  ["owner", ["author", "user", "owner", "creator", "(created_by|actor|sender|from|customer|seller)"]],
  ["tags", ["labels", "tag_list", "tags", "assignees?", "topics", "categor(y|ies)"]],
  [
    "kind",
    ["path", "email", "to", "type", "(.*_)?(kind|role|language|priority|severity|version|branch)", "reason|event"],
  ],
  ["text", ["message", "body", "text", "content", "(body|content)_.*", "comment", "summary", "description", "notes?"]],
];
const PATTERNS = NAMES.flatMap(([role, choices]) =>
  choices.map((choice, rank) => ({ role, rank, pattern: new RegExp(`^(${choice})$`) })),
);
const NOISE = /(^|_)(gr)?avatar|(^|_)(node_id|etag|type_of|typename|links|colou?r_hex|readable|thumbnail|icon)(_|$)/;
const SETTING = /(^|_)(has|allow|can|enable)_|verification\./;
const PICTURE = /(^|_)(image|photo|picture|logo)/;
const LINKS = [/^(html|web)_url$|^permalink$/, /download_url/, /^(url|link|href)$/, /clone|website|homepage/, /./];
const DATES = [/publish/, /creat|^(date|time|timestamp)$|order/, /updat|modif/, /./];
const SCHEDULE = /(^|_)(starts?|ends?|due|deadline|expires?|scheduled|begin)(_|$)/;
const COUNTS = [/star|reaction|like|vote|view|score|rating/, /comment|issue|size|download/, /count|^num_/];

const rankIn = (patterns: RegExp[], name: string): number => patterns.findIndex((pattern) => pattern.test(name));

function readName(key: string): { name: string; isNoise: boolean; match?: (typeof PATTERNS)[number] } {
  const name = wordsOf(key).join("_");
  return { name, isNoise: NOISE.test(name), match: PATTERNS.find(({ pattern }) => pattern.test(name)) };
}

// The same keys come with every reply, and reading them is most of a summary's work.
const readings = new LRUCache<string, ReturnType<typeof readName>>({
  maxSize: 100_000,
  sizeCalculation: (_, key) => key.length + 20,
  memoMethod: readName,
});

/** A role, and the field's rank among those of that role. */
function roleOf(leaf: Leaf, sample: Json | undefined, cells: string[], hints: Hints): [Role, number] {
  const { name, match } = readings.memo(leaf.path.at(leaf.standing === "label" ? -2 : -1) ?? "");
  if (leaf.path.some((key) => readings.memo(key).isNoise)) return ["noise", 0];
  const text = cellText(sample).slice(0, 300);
  const isLink = /^(https?|git|ssh):\/\/\S+$/.test(text) || /(^|_)(url|uri|href)$/.test(name);
  if (isLink && (PICTURE.test(name) || text.includes("{"))) return ["noise", 0];
  if (isLink) return ["link", rankIn(LINKS, name)];
  if (/^\d{4}-\d\d-\d\d([T ]\d|$)/.test(text) || (/^\d{10,13}$/.test(text) && /(_at|time|created|updated)$/.test(name)))
    return SCHEDULE.test(name) ? ["schedule", 0] : ["date", rankIn(DATES, name)];

  if (leaf.standing === "label")
    return match && !/id|name|text/.test(match.role) ? [match.role, match.rank] : ["reference", 0];
  if (match?.role === "kind" && name === "path" && text.startsWith("/")) return ["link", LINKS.length];
  if (match && (match.role !== "text" || typeof sample === "string")) return [match.role, match.rank];
  const stem = /^(.+)._(s?id|key|number)$/.exec(name)?.[1];
  if (stem) return hints.nouns.some((noun) => noun.startsWith(stem)) ? ["id", 6] : ["reference", 1];
  if (typeof sample === "boolean") return ["flag", 0];
  if (typeof sample === "string" && cells.some((cell) => cell.length > 120)) return ["text", 9];
  if (typeof sample !== "string" && /^-?[\d.]+$/.test(text) && rankIn(COUNTS, name) >= 0)
    return ["count", rankIn(COUNTS, name)];
  return hints.properties.get(leaf.name)?.enum || /_type$/.test(name) ? ["kind", 5] : ["other", 0];
}

/** Every field that some item has, in the order of the reply, rated by what a reader would do with it. */
export function fieldsOf(items: Json[], hints: Hints): Field[] {
  return leavesOf(items).map((leaf): Field => {
    const values = items.map((item) => leafValue(item, leaf.path));
    const cells = values.map(cellText);
    const sample = values[cells.findIndex(Boolean)];
    if (sample === undefined) return { ...leaf, cells, role: "noise", worth: 0 };
    const [named, rank] = roleOf(leaf, sample, cells, hints);
    const role = leaf.depth > 0 && (named === "id" || named === "name") ? "reference" : named;
    const depth = leaf.depth - (leaf.standing === "label" ? 1 : 0);
    const idle = SETTING.test(leaf.name) || cells.every((cell) => /^(0|false|(0001|1970)-01-01T.*)?$/.test(cell));
    // Even inside a wrapper a field yields to its namesake at the top.
    const distance = Math.max(0, depth) * 20 + (leaf.standing === "own" && leaf.path.length > 1 ? 4 : 0);
    const worth = ROLES[role][0] - rank / 2 - distance - (idle && ROLES[role][0] < 70 ? 30 : 0);
    return { ...leaf, cells, role, worth: role === "noise" ? 0 : Math.max(1, worth) };
  });
}

export const seatsOf = (role: Role): number => ROLES[role][1];

export const byWorth = (a: Field, b: Field): number => b.worth - a.worth;
