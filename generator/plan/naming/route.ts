import { memoised } from "../../../templates/model/memo.ts";
import { nounKey } from "../../../templates/model/nouns.ts";
import { PREPOSITIONS } from "../../../templates/model/vocabulary.ts";
import type { ApiOperation } from "../../openapi/api.ts";
import { isVersion, nameWords } from "./nouns.ts";

/** A fixed part of a path. */
export interface Segment {
  words: string[];
  /** The same for every spelling of these words. */
  key: string;
  /** The keys of the route up to and including this segment. */
  prefix: string;
  /** Whether a parameter follows, which makes the segment a collection and the path one of its items. */
  picked: boolean;
  /** Set for the name of a remote procedure, whose first word is its verb. */
  isProcedure: boolean;
}

const FORMAT = /\.(?:json|xml|ya?ml|php|aspx?|do|\{\w+\})$/i;
const FILLER = /^(?:apis?|rest|services?|odata)$/;
const VERSION = /^v?\d[\d._-]*(?:(?:p|alpha|beta|preview)\d*)*$/i;
/** In a segment such as `billing.example.com`, only the first label says anything. */
const HOST = /(?<=\/)([\w-]+)(?:\.[\w-]+){1,4}\.(?:com|org|net|io|dev)(?=\/|$)/g;
const DEEPEST = 16;

const routes = new WeakMap<ApiOperation, Segment[]>();

/** What a path says, without versions, formats and parameters. */
export function routeOf(operation: ApiOperation): Segment[] {
  const route = routes.get(operation) ?? parse(operation.path);
  routes.set(operation, route);
  return route;
}

function parse(path: string): Segment[] {
  const [plain = "", extra = ""] = path.split(/[?#]/);
  // RPC documents tell operations apart after the path: `/#Action=CreateUser`, `/#Target=Service.CreateUser`.
  const procedure = /^[\w-]*(?:action|target|method|operation)=(?:[^&]*[._](?=[A-Z]))?([^&]+)/i.exec(extra)?.[1];
  const parts = [...plain.replace(FORMAT, "").replace(HOST, "$1").split(/[/:]/), procedure ?? ""];
  const route: Segment[] = [];
  // With nothing after them, "services" are what the path is about.
  const isEnd = (part: string): boolean =>
    /^services$/i.test(part) && parts.findLast((one) => /^\w/.test(one)) === part;
  for (const part of parts.filter((text) => !VERSION.test(text))) {
    for (const piece of part.replace(/\([^()]*\)|\{[^{}]*\}/g, ".{.").split(".")) {
      const last = route.at(-1);
      if (piece === "{" && last) last.picked = true;
      const words = wordsOfPiece(piece);
      if (words.length > 0 && !(route.length === 0 && FILLER.test(words.join("")) && !isEnd(part)))
        route.push({
          words,
          key: words.map(nounKey).join("_"),
          prefix: "",
          picked: false,
          isProcedure: part === procedure,
        });
    }
  }
  const kept = route.slice(-DEEPEST);
  for (const [at, segment] of kept.entries()) segment.prefix = `${kept[at - 1]?.prefix ?? ""}/${segment.key}`;
  return kept;
}

const wordsOfPiece = memoised((piece: string): string[] => nameWords(piece).filter((word) => !isVersion(word)));

/** Every word of a path. Its parts recur, so each is split only once. */
export const pathWords = (path: string): string[] => path.slice(0, 300).split("/").flatMap(nameWords);

/** Whether the path names a procedure like `/views.open`. A short ending is taken for a file's. */
export const isDotted = ({ path }: ApiOperation): boolean =>
  /^\/(?:\w+\.)+[a-z]\w{3,}$/i.test(path) && !/\.(?:json|yaml|html|atom)$/.test(path);

/** Whether a segment holds a word in any of its forms, also run together with others, as in `orderlines`. */
export function holds({ words }: Segment, word: string): boolean {
  const key = nounKey(word);
  const mayRunOn = key.length > 2 && !PREPOSITIONS.has(key);
  return words.some((one) => nounKey(one) === key || (mayRunOn && one.length > key.length + 3 && one.includes(key)));
}

export const mentions = (operation: ApiOperation, word: string): boolean =>
  routeOf(operation).some((segment) => holds(segment, word));

/** The keys of a route's beginnings, shortest first. */
export const prefixesOf = (route: Segment[]): string[] => route.map(({ prefix }) => prefix);
