import { lastStep } from "../../model/plan/action.ts";
import { type Deed, deedOf, isVerb } from "../../model/verbs.ts";
import { wordsOf } from "../../model/words.ts";
import { type Query, termOf } from "./query.ts";
import { resourcesOf, type SearchEntry, termsOf } from "./search-index.ts";

/** What an action does, and to what. */
interface Outline {
  verb: string;
  deed?: Deed;
  summary: string;
  /** The terms of the thing that it acts on. */
  subject: string[];
  /** The terms of its name and of its path's last thing. */
  nouns: string[];
  /** The terms of its domain and of the things that its own lies in. */
  owners: string[];
}

const FIT = { object: 1.25, verb: 1.2, subject: 1.1, unsure: 0.9, near: 0.85, unlikely: 0.75, wrong: 0.5 };
/** What each word costs that an action's name or path has and the request has not. */
const UNASKED = { noun: 0.12, owner: 0.1 };

/** Gives a factor around 1 for how well the action at a place in the list suits a request, beyond sharing its words. */
export function createFit(entries: SearchEntry[]): (id: number, query: Query) => number {
  const outlines = entries.map(outlineOf);
  const uses = new Map<string, number>();
  for (const { nouns, owners } of outlines)
    for (const term of new Set([...nouns, ...owners])) uses.set(term, (uses.get(term) ?? 0) + 1);

  return (id, query) => {
    const outline = outlines[id] as Outline;
    // An action about things that the request never mentions is a more special one than was asked for. But a noun
    // that much of the API has, such as the account that all things lie in, goes without saying.
    const unasked = (terms: string[]): number =>
      terms.reduce((sum, term) => sum + (asks(query, term) ? 0 : (1 - (uses.get(term) ?? 0) / entries.length) ** 3), 0);
    const owners = outline.owners.filter((term) => !outline.nouns.includes(term));
    const special = 1 + unasked(outline.nouns) * UNASKED.noun + unasked(owners) * UNASKED.owner;
    return (
      (fitOfVerb(outline, query) *
        fitOfSubject(outline, query) *
        fitOfNumber(outline, query) *
        fitOfDeed(outline, query)) /
      special
    );
  };
}

const asks = ({ concepts }: Query, term: string): boolean => concepts.some(({ terms }) => terms.has(term));

function outlineOf({ domain, name, action }: SearchEntry): Outline {
  const { risk, operation } = lastStep(action);
  const [verb = "", ...words] = name.split("_");
  const resources = resourcesOf(action).filter((resource) => !isVerb(resource));
  const said = words.join(" ").replace(/(?:^| )(?:for|by|in|of|to|from|me|mine)\b.*/, "");
  // A domain that is only a tag is nothing that the action's thing lies in.
  const isInPath = !domain.includes("_and_") && operation.path.toLowerCase().includes(domain.slice(0, 4));
  const byMethod = operation.method === "DELETE" ? "delete" : operation.method === "PATCH" ? "update" : undefined;
  return {
    verb,
    summary: action.description ?? "",
    deed: risk === "read" ? "get" : (byMethod ?? (deedOf(verb) === "get" ? undefined : deedOf(verb))),
    subject: [...termsOf(said || domain).slice(-1), ...termsOf(resources.at(-1) ?? "").slice(-1)],
    nouns: termsOf([...words, said ? "" : domain, resources.at(-1)].join(" ")),
    owners: termsOf([...resources.slice(-3, -1), isInPath ? domain : ""].join(" ")),
  };
}

function fitOfVerb({ verb, deed }: Outline, query: Query): number {
  if (query.verb !== undefined && (query.concepts[0]?.terms.get(termOf(verb)) ?? 0) > 0.5) return FIT.verb;
  return verb === deed || verb === "list" || asks(query, termOf(verb)) ? 1 : FIT.unsure;
}

function fitOfSubject({ verb, subject }: Outline, query: Query): number {
  const { object, deed, concepts } = query;
  if (!subject.some((term) => (object?.terms.get(term) ?? 0) > 0.5))
    return subject.some((term) => asks(query, term)) ? FIT.subject : 1;
  // To "scale a service" is to change one that exists.
  return deed === "change" && verb === "create" && object !== concepts[0] ? 1 : FIT.object;
}

function fitOfNumber({ verb, deed, summary }: Outline, { wantsMany, plural }: Query): number {
  if (deed !== "get") return 1;
  if (verb === "list" || verb === "search") return wantsMany === false ? FIT.unsure : 1;
  // "Get branches" asks for a list, but "get settings" for the one record that its author calls so too.
  if (wantsMany === undefined && plural) return wordsOf(summary).includes(plural) ? FIT.verb : FIT.near;
  return wantsMany ? FIT.near : 1;
}

function fitOfDeed({ deed }: Outline, { deed: wanted }: Query): number {
  if (deed === wanted && deed) return 1;
  // A request without a verb, such as "open tickets by owner", mostly asks to see something.
  if (wanted === undefined) return deed === "get" ? 1 : deed === "delete" ? FIT.unlikely : FIT.unsure;
  if (wanted === "get" || deed === "get") return FIT.wrong;
  if (wanted === "change") return deed === "delete" ? FIT.unlikely : 1;
  const isOpposite = deed === "delete" || (deed === "create" && wanted === "delete");
  return isOpposite ? FIT.wrong : deed === undefined ? FIT.unsure : FIT.near;
}
