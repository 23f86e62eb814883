import { withoutNames } from "../plan/actions/selection.ts";
import { splitOrigin } from "./secrets.ts";

/** The operations of one revision of a document, as `METHOD /path`, and its server's URL. */
interface Revision {
  server: string;
  operations: string[];
}

export const pathOf = (operation: string): string => operation.slice(operation.indexOf(" ") + 1);

/** The folders, such as `/v2`, that every path lies under. */
function commonPrefix(operations: string[]): string {
  let prefix = pathOf(operations[0] ?? " ");
  for (const operation of operations)
    while (prefix && !pathOf(operation).startsWith(`${prefix}/`))
      prefix = prefix.slice(0, Math.max(0, prefix.lastIndexOf("/")));
  return prefix;
}

type Spelling = (operation: string) => string;

function spellings({ server, operations }: Revision): Record<"plain" | "whole" | "tail", Spelling> {
  const base = splitOrigin(server)[1];
  const prefix = commonPrefix(operations);
  const respell = (path: (old: string) => string): Spelling => {
    return (operation) => `${operation.split(" ", 1)} ${path(pathOf(operation))}`;
  };
  return {
    plain: (operation) => operation,
    whole: respell((path) => base + path),
    tail: respell((path) => path.slice(prefix.length)),
  };
}

/** By key; undefined where several share one. */
function uniquely(operations: Iterable<string>, keyOf: Spelling): Map<string, string | undefined> {
  const byKey = new Map<string, string | undefined>();
  for (const operation of operations) {
    const key = keyOf(operation);
    byKey.set(key, byKey.has(key) ? undefined : operation);
  }
  return byKey;
}

// From the surest likeness to the loosest: the same path, the same URL, a prefix that moved, a prefix that changed.
const LIKENESSES = [
  ["plain", "plain"],
  ["whole", "whole"],
  ["whole", "plain"],
  ["plain", "whole"],
  ["tail", "tail"],
] as const;

export interface Lineage {
  /** What each surviving operation is called now. */
  survivors: Map<string, string>;
  /** The best guess at what took an operation's place. */
  successorOf(operation: string): string | undefined;
}

export function traceLineage(old: Revision, now: Revision): Lineage {
  const [was, is] = [spellings(old), spellings(now)];
  const [vanished, added] = [new Set(old.operations), new Set(now.operations)];
  const survivors = new Map<string, string>();
  for (const [from, to] of LIKENESSES)
    for (const blur of [String, withoutNames]) {
      const heirs = uniquely(added, (operation) => blur(is[to](operation)));
      for (const [key, operation] of uniquely(vanished, (each) => blur(was[from](each)))) {
        const heir = heirs.get(key);
        if (!operation || !heir) continue;
        survivors.set(operation, heir);
        vanished.delete(operation);
        added.delete(heir);
      }
    }

  const segments = (spelled: string): string[] => withoutNames(spelled).split("/");
  /** A renamed resource changes one segment of many paths, so the renaming that explains most of them is believed. */
  function renamed(operation: string): string | undefined {
    const heirs = new Map([...added].map((heir) => [withoutNames(is.tail(heir)), heir]));
    const gone = [...vanished].map((each) => segments(was.tail(each)));
    const mine = segments(was.tail(operation));
    const guesses = [...heirs].flatMap(([key, heir]) => {
      const theirs = segments(key);
      const [at, ...more] = [...mine.keys()].filter((place) => mine[place] !== theirs[place]);
      if (!at || more.length > 0 || theirs.length !== mine.length) return [];
      const kin = gone.filter((each) => each[at] === mine[at] && heirs.has(each.with(at, theirs[at] ?? "").join("/")));
      return { heir, explains: kin.length };
    });
    const [best, next] = guesses.sort((a, b) => b.explains - a.explains);
    return best?.explains === next?.explains ? undefined : best?.heir;
  }
  return {
    survivors,
    successorOf: (operation) => survivors.get(operation) ?? (vanished.has(operation) ? renamed(operation) : undefined),
  };
}
