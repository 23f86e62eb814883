import { own } from "../../../templates/model/json.ts";
import { counted } from "../../base/numbers.ts";
import type { Surface } from "../../lock/format.ts";
import { pathOf } from "../../lock/lineage.ts";
import { splitOrigin } from "../../lock/secrets.ts";
import { withoutNames } from "../../plan/actions/selection.ts";
import { type Change, change } from "./change.ts";

export function secretChanges({ secrets: old }: Surface, { secrets: now }: Surface): Change[] {
  return [...new Set([...Object.keys(old), ...Object.keys(now)])].flatMap((what) => {
    const [was, is] = [own(old, what), own(now, what)];
    if (was === is) return [];
    if (is === undefined) return change("note", "secret-destination", `No longer in use: ${what}`);
    const how = was === undefined ? `is now ${is}` : `changed from ${was} to ${is}`;
    return change("blocking", "secret-destination", `Secrets go elsewhere: ${what} ${how}`);
  });
}

/** The server that each operation goes to. */
const serversOf = ({ actions, server }: Surface): Map<string, string> =>
  new Map(
    Object.values(actions).flatMap(({ operations, servers }) =>
      operations.map((operation) => [operation, own(servers, operation) ?? server] as const),
    ),
  );

/** What is left of two URLs once the end that they share is cut off. */
function difference(old: string, now: string): string {
  const [was, is] = [old.split("/"), now.split("/")];
  while (was.length > 0 && was.at(-1) === is.at(-1)) {
    was.pop();
    is.pop();
  }
  return `${was} ${is}`;
}

/** Surviving operations whose requests go to another URL: one change for all that moved in the same way. */
export function urlChanges(old: Surface, now: Surface, survivors: Map<string, string>): Change[] {
  const servers = serversOf(now);
  const moves = new Map<string, { example: string; count: number }>();
  for (const [operation, oldServer] of serversOf(old)) {
    const heir = survivors.get(operation) ?? "";
    const server = servers.get(heir);
    if (server === undefined) continue;
    const [from, to] = [oldServer + pathOf(operation), server + pathOf(heir)];
    // A new origin for the main server is a change of its own.
    const onMain = oldServer === old.server && server === now.server;
    const [was = "", is = ""] = [from, to].map((url) => withoutNames(onMain ? splitOrigin(url)[1] : url));
    if (was === is) continue;
    const move = moves.get(difference(was, is)) ?? { example: `${from} is now ${to}`, count: 0 };
    move.count++;
    moves.set(difference(was, is), move);
  }
  return [...moves.values()].map(({ example, count }) =>
    change("blocking", "url-changed", `The URL of ${counted(count, "operation")} changed: ${example}`),
  );
}
