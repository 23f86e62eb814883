// What a program is told while its writes are held. These are guesses, and a wrong one costs only a further question,
// since nothing is sent unless the real run asks for exactly what was shown.
import { isIdentity } from "../../model/fields.ts";
import { isObject, type Json, type JsonObject, own, parseJson, toText, writeJson } from "../../model/json.ts";
import { lastStep } from "../../model/plan/action.ts";
import { Refusal } from "../../model/refusal.ts";
import type { Call } from "../call/call.ts";
import type { Delivery } from "./api-call.ts";
import type { Journal } from "./journal.ts";

/** Stands for the action in a stand-in reply, so that a read of a field which it lacks can be told from a wrong one. */
export const STAND_IN = "stand-in";

/** The reply to a held write: its own inputs, over what the same action last answered about another record. */
export function standIn({ entry, arguments: inputs }: Call, { entries }: Journal): Delivery {
  const earlier = entries.findLast(({ delivery }) => delivery.action === entry.key)?.delivery;
  const reply = parseJson(earlier?.value ?? "{}");
  const extras = writeJson({ status: lastStep(entry.action).operation.reply.status, headers: {} });
  if (!isObject(reply)) return { value: earlier?.value };
  const general = Object.entries(reply).filter(([name]) => !isIdentity(name));
  return { action: STAND_IN, value: writeJson({ ...Object.fromEntries(general), ...inputs }), extras };
}

/** A record that a held write would delete: the last fixed word of its route, and the parameter after it. */
export interface Removal {
  collection: string;
  parameter: string;
  id: string;
  /** The route with all its values. */
  address: string;
}

function addressOf({ entry, arguments: inputs }: Call): string {
  const { path } = lastStep(entry.action).operation;
  return path.replace(/\{([^{}]*)\}/g, (_, name) => toText(own(inputs, name) ?? own(inputs, `path.${name}`) ?? ""));
}

export function removalBy(call: Call): Removal[] {
  const { method, path } = lastStep(call.entry.action).operation;
  const [, collection, parameter] = /([^/{}]+)\/\{([^{}]*)\}[^/]*\/?$/.exec(path) ?? [];
  if (method !== "DELETE" || !collection || !parameter) return [];
  const id = toText(own(call.arguments, parameter) ?? own(call.arguments, `path.${parameter}`) ?? "");
  return [{ collection, parameter, id, address: addressOf(call) }];
}

/** The removals that a read may meet. The read of a removed record itself fails. */
export function removedFrom(call: Call, removals: Removal[]): Removal[] {
  const address = addressOf(call);
  if (removals.some((removal) => removal.address === address)) throw new Refusal("Not found.", { status: 404 });
  const words = address.split(/[/.?]/);
  return removals.filter(({ collection }) => words.includes(collection));
}

export function isRemoved(item: Json, removals: Removal[]): boolean {
  const idsOf = (record: JsonObject, parameter: string): Json[] =>
    Object.entries(record).flatMap(([name, value]) =>
      (Object.hasOwn(record, parameter) ? name === parameter : isIdentity(name)) ? [value] : [],
    );
  return removals.some(({ parameter, id }) =>
    (isObject(item) ? idsOf(item, parameter) : [item]).some((value) => toText(value) === id),
  );
}
