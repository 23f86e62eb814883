import { wordSet } from "../../../templates/model/vocabulary.ts";
import { fitWords, isVersion, nameWords } from "./nouns.ts";

const LONGEST = 16;
const GENERIC = wordSet(`
  api apis rest restful http json web openapi swagger spec specification documentation docs reference official public
  odata namespace service services client sdk server endpoints version preview beta for of`);

/** A server's name from its document's title: "GitHub v3 REST API" gives `github`. */
export function shortName(title: string): string {
  // A brand's inner capitals (GitHub, YouTube) do not part words; those of a long identifier do.
  const brands = title
    .slice(0, 200)
    .replace(/\b\d*[A-Za-z]{2,12}\b/g, (word) => word.replace(/(?<=.)(?<!Open)API$/, "").toLowerCase());
  const words = nameWords(brands.replace(/\.(?:com|org|net|io)\b|\.(?=[a-z])/g, ""));
  const isTelling = (word: string): boolean => !GENERIC.has(word) && !isVersion(word);
  const start = words.findIndex((word) => isTelling(word) && !/^(?:the|an?)$/.test(word));
  if (start < 0) return "api";
  const end = words.findIndex((word, at) => at > start && !isTelling(word));
  const name = words.slice(start, end < 0 ? undefined : end);
  return fitWords(/^\d/.test(name[0] as string) ? ["api", ...name] : name, LONGEST);
}
