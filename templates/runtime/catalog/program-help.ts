import { STOP_WORDS } from "../../model/vocabulary.ts";
import { clip, wordsOf } from "../../model/words.ts";
import { actionHeading, actionLine, takenFields } from "./action-line.ts";
import type { Catalog, Entry } from "./catalog.ts";
import { actionPage } from "./help.ts";
import { resultText } from "./result-fields.ts";

const MOST_PHRASES = 20;
/** A match with this share of the best one's score may as well be the one meant, so it is shown in full too. */
const AS_GOOD = 0.93;
/** A match below this share is not worth its line: for a single phrase, and for one of several. */
const WORTH_NAMING = [0.5, 0.75] as const;
const FIELDS = { read: 18, write: 2 };

/** What `help("words", …)` gives a program. `named` finds the action of an exact name or route. */
export async function programHelp(
  phrases: string[],
  catalog: Catalog,
  named: (phrase: string) => Entry | undefined,
): Promise<string> {
  const domains = (): string => `Domains: ${[...new Set(catalog.entries().map(({ domain }) => domain))].join(" ")}`;
  if (phrases.length === 0) return `Give help words, a name or a route. ${domains()}`;
  if (phrases.length > MOST_PHRASES) return `help takes up to ${MOST_PHRASES} phrases.`;
  const asked = phrases.flatMap(wordsOf).filter((word) => !STOP_WORDS.has(word));
  // The fewer phrases, the more matches each can afford.
  const limit = phrases.length === 1 ? 5 : phrases.length === 2 ? 3 : 2;
  const lines = new Map<string, string>();
  const [inFull, paged] = [new Set<string>(), new Set<string>()];
  /** By the fields of a result, the first action that showed them. */
  const described = new Map<string, string>();
  const nouns = new Set<string>();

  function result({ key, action, risk }: Entry): string {
    const text = resultText(action, catalog, FIELDS[risk === "read" ? "read" : "write"], asked);
    const record = text.replace(/^\[|\]$/g, "");
    const first = described.get(record);
    if (record.length > 40 && !first) described.set(record, key);
    return text && ` → ${first ? text.replace(record, `as ${first}`) : text}`;
  }

  for (const phrase of phrases) {
    const exact = named(phrase);
    if (exact) {
      lines.set(exact.key, actionPage(exact, exact.key, catalog));
      paged.add(exact.key);
      continue;
    }
    const found = await catalog.search(phrase.slice(0, 500), limit);
    for (const noun of found.nouns) nouns.add(noun);
    if (found.matches.length === 0) lines.set(phrase, `Nothing matches ${JSON.stringify(clip(phrase, 60))}.`);
    for (const [at, { entry, score }] of found.matches.entries()) {
      const { key } = entry;
      if (inFull.has(key) || paged.has(key)) continue;
      if (at === 0 || (at < limit - 1 && score >= AS_GOOD)) {
        inFull.add(key);
        lines.set(key, actionLine(entry, catalog) + result(entry) + purpose(entry));
      } else if (score >= WORTH_NAMING[phrases.length === 1 ? 0 : 1]) lines.set(key, actionHeading(entry));
    }
  }
  const takes = [...inFull].flatMap((key) => takenFields(catalog.find(key)?.action));
  return [
    ...lines.values(),
    ...new Set(takes),
    ...(nouns.size > 0 ? [`The API's own nouns: ${[...nouns].join(" ")}`] : []),
  ].join("\n");
}

/** The description, unless the name and the route say as much. */
function purpose(entry: Entry): string {
  const [description = ""] = entry.action.description?.split(/\.\s/) ?? [];
  const known = wordsOf(actionHeading(entry)).map((word) => word.slice(0, 4));
  const news = wordsOf(description).filter((word) => !STOP_WORDS.has(word) && !known.includes(word.slice(0, 4)));
  return news.length > 2 ? ` ${clip(description, 100)}` : "";
}
