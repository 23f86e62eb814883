import { memoised } from "./memo.ts";
import { plainName, wordsOf } from "./words.ts";

/** What a field can tell of the record that holds it: which one it is, what people call it, and how it stands. */
export type Meaning = "id" | "name" | "state";

export interface NameReading {
  meaning: Meaning;
  /** Among fields of one meaning, a lower rank is the likelier. */
  rank: number;
  /** False where the word often means something else, as `number` and `code` do. */
  sure: boolean;
}

/** Patterns over snake case, the likeliest first. Those after a `?` are not sure. */
const WORDS: Record<Meaning, string> = {
  id: "id uuid|guid|ulid [ac-z]id identifier sha ? number key [au]rn sku hash|digest code index",
  name: `(display_)?title full_name username login name slug
    ? subject display_name (friendly|file|first|last|nick|user|host)_?name headline label caption names`,
  state: `state status
    ? phase|stage conclusion|outcome .*_(state|status) (is_)?(published|draft|private|active|enabled|completed|archived|unread)`,
};

const PATTERNS = (Object.entries(WORDS) as [Meaning, string][]).flatMap(([meaning, text]) => {
  const words = text.split(/\s+/);
  const doubtful = words.indexOf("?");
  return words
    .filter((word) => word !== "?")
    .map((word, rank) => ({ pattern: new RegExp(`^(${word})$`), reading: { meaning, rank, sure: rank < doubtful } }));
});

const read = memoised((key) => {
  const name = plainName(key);
  return PATTERNS.find(({ pattern }) => pattern.test(name))?.reading ?? false;
});

/** What a field's name alone says of it, in any spelling. The document and the reply are better evidence. */
export const readName = (key: string): NameReading | undefined => read(key) || undefined;

/** Whether a name surely means the record's own id. */
export const isId = (key: string): boolean => readName(key)?.meaning === "id" && readName(key)?.sure === true;

/** Whether a name surely means the record's own id or name, so that an object which has it is a record. */
export const isIdentity = (key: string): boolean => readName(key)?.sure === true && readName(key)?.meaning !== "state";

/** The names among `keys` that may have a meaning, the likeliest first. */
export const namesMeaning = (meaning: Meaning, keys: Iterable<string>): string[] =>
  [...keys]
    .filter((key) => readName(key)?.meaning === meaning)
    .sort((a, b) => (readName(a)?.rank ?? 0) - (readName(b)?.rank ?? 0));

/** The noun whose id a name holds, in snake case: `order` for `orderId`, `order_number` and `idOrder`. */
export function nounOfId(key: string): string | undefined {
  const words = wordsOf(key);
  if (words.length < 2) return undefined;
  if (words[0] === "id") return words.slice(1).join("_");
  const last = words.at(-1) as string;
  return isId(last) || last === "number" || last === "key" ? words.slice(0, -1).join("_") : undefined;
}

/** A snake-case name without the words that name its record: `id` for an invoice's `invoice_id`. */
export function withoutNouns(name: string, nouns: string[]): string {
  if (readName(name)?.sure) return name;
  const words = name.split("_");
  const start = words.findIndex((word) => !nouns.includes(word));
  return words.slice(start).join("_");
}

const WRAPPER =
  /^_?(attributes|properties|fields|meta(data)?|spec|stat(e|us)|data|node|(?<=_)source|result|snippet|details?|info)$/i;

/** Whether an object under this name only groups its record's own fields. */
export const isWrapper = (key: string): boolean => WRAPPER.test(key);

const STATE_VALUE =
  /^((in|un|not)_?)?(open|active|new|draft|done|ready|paid|sent|complete|success|failure|error|ok|idle|available|healthy|(on|off)line|live|void|to_?do|progress|review|[a-z]{2,}(ed|ing))$/;

/** Whether a value reads as a stage in a thing's life, as participles and a few adjectives do. */
export const isStateValue = (text: string): boolean => text.length < 24 && STATE_VALUE.test(plainName(text));
