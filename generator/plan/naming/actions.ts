import { nounKey } from "../../../templates/model/nouns.ts";
import { operationKey } from "../../../templates/model/plan/operation.ts";
import { PREPOSITIONS } from "../../../templates/model/vocabulary.ts";
import { byText } from "../../../templates/model/words.ts";
import { countOf } from "../../base/tally.ts";
import type { ApiOperation } from "../../openapi/api.ts";
import { type Implied, LONGEST, longerNames, plainWords, shorterNames, spell } from "./candidates.ts";
import { fitWords, nameWords } from "./nouns.ts";
import { mentions, routeOf } from "./route.ts";
import { wordingOf } from "./wording.ts";

/** A distinct name for each member of a domain. `given` names are kept, and those `inUse` are avoided. */
export function nameActions(
  domain: string,
  members: ApiOperation[],
  given: (operation: ApiOperation) => string | undefined,
  inUse: Iterable<string>,
): Map<ApiOperation, string> {
  const names = new Map<ApiOperation, string>();
  const holders = new Map<string, ApiOperation | undefined>([...inUse, "help"].map((name) => [name, undefined]));
  function claim(operation: ApiOperation, candidates: Iterable<string>): void {
    if (names.has(operation)) return;
    for (const name of candidates) {
      if (holders.has(name)) continue;
      holders.set(name, operation);
      names.set(operation, name);
      return;
    }
  }
  for (const operation of members) {
    const name = given(operation);
    if (name === undefined) continue;
    holders.set(name, operation);
    names.set(operation, name);
  }

  const implied = impliedIn(domain, members);
  const drafts = byClaim(members, implied).map((operation) => {
    const words = plainWords(operation, implied);
    return { operation, words, plain: spell(words), shorter: shorterNames(words, operation) };
  });
  // A shortened name that would suit two operations would mislead about both.
  const suitors = countOf(drafts.flatMap(({ plain, shorter }) => [plain, ...shorter]));
  const twins = countOf(drafts.map(({ plain }) => plain));
  const chosen = drafts.map((draft) => {
    const name = draft.shorter.find((short) => suitors.get(short) === twins.get(draft.plain)) ?? draft.plain;
    return { ...draft, name };
  });
  for (const { operation, name } of chosen) claim(operation, [name]);
  const numbers = new Map<string, number>();
  for (const { operation, name } of chosen) {
    claim(operation, longerNames(name.split("_"), operation, holders.get(name)));
    const stem = fitWords(name.split("_"), LONGEST - 7);
    while (!names.has(operation)) {
      numbers.set(stem, (numbers.get(stem) ?? 1) + 1);
      claim(operation, [`${stem}_${numbers.get(stem)}`]);
    }
  }
  return names;
}

function impliedIn(domain: string, members: ApiOperation[]): Implied {
  const name = nameWords(domain).map(nounKey);
  const counts = countOf(members.flatMap((operation) => [...new Set(wordingOf(operation).words.map(nounKey))]));
  // A word that no path has, such as `request` in "pull request", is part of the domain's name if it is frequent.
  const isCommon = (key: string, share: number): boolean =>
    share > 0.75 || (share > 0.4 && !members.some((operation) => mentions(operation, key)));
  const common = [...counts].filter(
    ([key, count]) => count >= 5 && !PREPOSITIONS.has(key) && isCommon(key, count / members.length),
  );
  return { name, common: new Set(common.map(([key]) => key)) };
}

/** The plain name goes to the operation that is current, about the domain's own noun, nearest the root, and most built upon. */
function byClaim(members: ApiOperation[], { name }: Implied): ApiOperation[] {
  const parents = countOf(members.map(({ path }) => path.slice(0, path.lastIndexOf("/"))));
  const ranked = members.map((operation) => {
    const route = routeOf(operation);
    const [isOwn, isUnder] = [route.at(-1), route[0]].map((step) => step?.key === name.join("_"));
    const method = ["GET", "PATCH", "POST"].includes(operation.method) ? 0 : 1;
    const rank =
      (operation.deprecated ? 1000 : 0) +
      (isOwn ? 0 : isUnder && !route[0]?.picked ? 50 : 100) +
      route.length * 2 +
      method;
    const children = operation.path.endsWith("}") ? (parents.get(operation.path) ?? 0) : 0;
    return { operation, rank, children, size: operation.path.length, key: operationKey(operation) };
  });
  return ranked
    .sort((a, b) => a.rank - b.rank || b.children - a.children || a.size - b.size || byText(a.key, b.key))
    .map((one) => one.operation);
}
