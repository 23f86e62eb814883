import { own } from "../../../templates/model/json.ts";
import { RISKS } from "../../../templates/model/plan/action.ts";
import { figure } from "../../base/numbers.ts";
import type { LockedAction, Surface } from "../../lock/format.ts";
import type { Lineage } from "../../lock/lineage.ts";
import { type Change, change } from "./change.ts";
import { secretChanges, urlChanges } from "./destinations.ts";
import { inputComparer } from "./inputs.ts";

const operationsIn = ({ operations }: LockedAction): string => operations.join(", ");

function actionChanges(key: string, was: LockedAction, is: LockedAction, { survivors }: Lineage): Change[] {
  const changes: Change[] = [];
  if (was.tool !== is.tool)
    changes.push(change("breaking", "tool-changed", `moved from ${was.tool} to ${is.tool}`, key));
  if (operationsIn(was) !== operationsIn(is)) {
    const same = survivors.get(was.operations.at(-1) as string) === is.operations.at(-1);
    const message = `runs ${operationsIn(is)} in place of ${operationsIn(was)}`;
    // A prefix that moved respells every operation, and whether it matters is for the URL to say.
    const respelled = was.operations.map((operation) => survivors.get(operation)).join(", ") === operationsIn(is);
    if (!respelled) changes.push(change(same ? "note" : "breaking", "operation-changed", message, key));
  }
  if (was.risk !== is.risk) {
    const dropped = RISKS.indexOf(is.risk) < RISKS.indexOf(was.risk);
    const message = `risk ${dropped ? "dropped" : "rose"} from ${was.risk} to ${is.risk}`;
    changes.push(change(dropped ? "blocking" : "note", dropped ? "risk-dropped" : "risk-raised", message, key));
  }
  for (const [column, present] of Object.entries(is.columns ?? {}))
    if (!present && own(was.columns, column))
      changes.push(change("note", "column-gone", `the field of column ${column} has gone from the reply`, key));
  return changes;
}

/** How the server that was locked differs from the one that is planned. */
export function changesBetween(old: Surface, now: Surface, lineage: Lineage): Change[] {
  const compareInputs = inputComparer(old.shapes, now.shapes);
  const actions = Object.entries(now.actions);
  const homes = new Map(actions.map(([key, action]) => [operationsIn(action), key]));
  const changed = Object.entries(old.actions).flatMap(([key, was]) => {
    const is = own(now.actions, key);
    if (is) return [...actionChanges(key, was, is, lineage), ...compareInputs(key, was.inputs, is.inputs)];
    const home = homes.get(was.operations.map((operation) => lineage.survivors.get(operation)).join(", "));
    const message = `removed from ${was.tool} (${operationsIn(was)})${home ? `; it is now ${home}` : ""}`;
    return change("breaking", "action-removed", message, key);
  });
  const added = actions
    .filter(([key]) => !own(old.actions, key))
    .map(([key, is]) => change("note", "action-added", `added to ${is.tool} (${operationsIn(is)})`, key));
  const [from, to] = [figure(old.tokens.after), figure(now.tokens.after)];
  return [
    ...secretChanges(old, now),
    ...urlChanges(old, now, lineage.survivors),
    ...changed,
    ...added,
    ...(from === to ? [] : [change("note", "tokens", `The definitions take ${to} tokens, and took ${from}`)]),
  ];
}
