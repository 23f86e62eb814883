import { nounKey } from "../../../templates/model/nouns.ts";
import { isPlainVerb, isVerb } from "../../../templates/model/verbs.ts";
import { PREPOSITIONS, wordSet } from "../../../templates/model/vocabulary.ts";
import type { ApiOperation } from "../../openapi/api.ts";
import { isVersion, nameWords } from "./nouns.ts";
import { mentions, pathWords, routeOf } from "./route.ts";

const NOISE = wordSet("a an the api controller endpoint handler method async its");
export const METHODS = wordSet("get post put patch delete head options");
/** What may follow a word without being another word. */
const SUFFIX = /^(?:\d+|\w?(?:s|ed|d|ing|er|or|al|ly|able|(?:at)?ion|ment|ship|e|ity)s?)$/;

/** Whether a word only stands for a parameter, as in `ordersIdCancel`, or for the method, as in `orders_partial_update`. */
function isMark(word: string, before: string[], operation: ApiOperation): boolean {
  if (mentions(operation, word)) return false;
  // A numbered word that nothing else says only keeps the id distinct.
  if (before.length > 1 && /^[a-z]{3}\d$/.test(word)) return !nameWords(operation.summary ?? "").includes(word);
  if (word === "partial") return operation.method === "PATCH";
  const owner = nounKey(before.at(-1) ?? "");
  const isItem = routeOf(operation).some(({ key, picked }) => picked && key.split("_").at(-1) === owner);
  return word === "id" && isItem && !before.some((one) => PREPOSITIONS.has(one));
}

/** The operationId without what frameworks add to it; nothing if it was made from the path or is a hash. */
export function idWords(operation: ApiOperation): string[] {
  const { id = "", method, path } = operation;
  if (/(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{8}|[{}]/i.test(id.slice(0, 300))) return [];
  const echo = `${path.replace(/\W/g, "_")}_${method.toLowerCase()}`;
  const bare = (id.endsWith(echo) ? id.slice(0, -echo.length) : id)
    .slice(0, 300)
    // In `get_orders__code_`, underscores stand for the braces of a parameter.
    .replace(/__([a-z]+(?:_[a-z]+)*)_(?=_|$)/gi, (mark, name) => (path.includes(`{${name}}`) ? "" : mark))
    .replace(/Using(?:GET|POST|PUT|PATCH|DELETE)(?:_\d+)?$/, "")
    .replace(/-([\da-f]{4})$/, (suffix, hash) => (/\d/.test(hash) || !path.includes(hash) ? "" : suffix));
  // Of a dotted name, such as `drive.files.comments.list`, the last two parts say enough.
  const words = nameWords(bare.split(".").slice(-2).join(" "));
  const inPath = new Set(pathWords(path));
  const rest = words.filter((word, at) => at > 0 && word !== "by" && !(METHODS.has(word) && at === words.length - 1));
  const said = new Set(words);
  // An id that marks each parameter, as `get_orders_id_notes` does, need not repeat the parameters' names.
  const expected = said.has("id") ? routeOf(operation).flatMap(({ words }) => words) : [...inPath];
  const isGeneric = METHODS.has(words[0] ?? "") || /^(?:add|update)$/.test(words[0] ?? "");
  const isEcho =
    (isGeneric || words.at(-1) === method.toLowerCase()) &&
    rest.every((word) => inPath.has(word)) &&
    (rest.length === 0 ? isGeneric : expected.every((word) => said.has(word) || word === "api" || isVersion(word)));
  // In `getpolygonby`, a word that the path or the summary has alone runs on into others.
  const known = [method.toLowerCase(), ...inPath, ...nameWords(operation.summary ?? "")];
  const runsOn = (word: string): boolean =>
    known.some((start) => start.length > 2 && word.startsWith(start) && !SUFFIX.test(word.slice(start.length)));
  const isRunTogether = words.some(
    (word) =>
      !known.includes(word) && (word.length > 16 || runsOn(word)) && !isVerb(word) && !mentions(operation, word),
  );
  if (isRunTogether || (isEcho && (rest.length > 1 || METHODS.has(words[0] ?? "")))) return [];
  // In `searchOrdersPost`, the method only tells twins apart.
  const hasOwnVerb = isPlainVerb(words[0] ?? "") && !inPath.has(words[0] ?? "");
  return words
    .filter((word, at) => at === 0 || word !== method.toLowerCase() || inPath.has(word) || !hasOwnVerb)
    .filter((word, at, all) => !isMark(word, all.slice(0, at), operation))
    .filter((word) => !isVersion(word) && (!NOISE.has(word) || mentions(operation, word)))
    .map((word) => (inPath.has(word) ? word : word.replace(/(?<=[a-z]{4})\d+$/, "")));
}
