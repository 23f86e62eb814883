import type { ApiOperation } from "../../openapi/api.ts";
import { isVersion, nameWords, nounKey } from "./nouns.ts";

/** A fixed part of a path. */
export interface Segment {
  words: string[];
  /** The same for every spelling of these words. */
  key: string;
  /** Whether a parameter follows, which makes the segment a collection and the path one of its items. */
  picked: boolean;
  /** Set for the name of a remote procedure, whose first word is its verb. */
  isProcedure: boolean;
}

const FORMAT = /\.(?:json|xml|ya?ml|php|aspx?|do|\{\w+\})$/i;
const FILLER = /^(?:apis?|rest|services?|odata)$/;
const VERSION = /^v?\d[\d._-]*(?:(?:p|alpha|beta|preview)\d*)*$/i;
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
  const parts = [...plain.replace(FORMAT, "").split(/[/:]/), procedure ?? ""];
  const route: Segment[] = [];
  for (const part of parts.filter((text) => !VERSION.test(text))) {
    for (const piece of part.replace(/\([^()]*\)|\{[^{}]*\}/g, ".{.").split(".")) {
      const last = route.at(-1);
      if (piece === "{" && last) last.picked = true;
      const words = wordsOfPiece(piece);
      if (words.length > 0 && !(route.length === 0 && FILLER.test(words.join(""))))
        route.push({ words, key: words.map(nounKey).join("_"), picked: false, isProcedure: part === procedure });
    }
  }
  return route.slice(-DEEPEST);
}

const pieces = new Map<string, string[]>();

function wordsOfPiece(piece: string): string[] {
  const words = pieces.get(piece) ?? nameWords(piece).filter((word) => !isVersion(word));
  pieces.set(piece, words);
  return words;
}

/** Whether a route holds a word in any of its forms. */
export const mentions = (operation: ApiOperation, word: string): boolean =>
  routeOf(operation).some(({ key }) => `_${key}_`.includes(`_${nounKey(word)}_`));

/** The keys of a route's beginnings, shortest first. */
export function prefixesOf(route: Segment[]): string[] {
  let prefix = "";
  return route.map(({ key }) => {
    prefix += `/${key}`;
    return prefix;
  });
}
