import { isObject, type Json, type JsonObject, own, toText } from "../../model/json.ts";
import { lastStep } from "../../model/plan/action.ts";
import { inputsOf } from "../../model/plan/inputs.ts";
import { resolve, type SchemaLookup } from "../../model/plan/schema.ts";
import { slotsOf } from "../../model/plan/slots.ts";
import { Refusal } from "../../model/refusal.ts";
import { nearest } from "../../model/suggest.ts";
import { clip } from "../../model/words.ts";
import type { Visit } from "../call/call.ts";
import { WrongCall } from "../call/conform.ts";
import { actionLine } from "../catalog/action-line.ts";
import type { Entry } from "../catalog/catalog.ts";
import { findRoute, nearestRoutes, type Routed } from "../catalog/routes.ts";

/** The action that a program's `api(name, inputs)` means, and its route if it was called by one. */
export async function resolveAction(visit: Visit, name: string, given: JsonObject): Promise<[Entry, Routed?]> {
  const { catalog, plan } = visit;
  // A tool's name is a natural thing to write before the dot.
  const key = name.trim().replace(new RegExp(`^${visit.name}_(manage|read|write)_`), "");
  const named = catalog.find(key);
  if (named) return [named];
  const routed = findRoute(name, plan);
  const [domain = "", action = ""] = key.split(".");
  const keys = routed?.keys ?? (own(own(plan.index.domains, domain)?.actions, action) ? [key] : []);
  const entries = keys.flatMap((each) => catalog.find(each) ?? []);
  if (routed && entries.length > 0) return [chooseAmong(entries, routed, given, visit), routed];
  if (keys.length > 0) throw new Refusal(`This server's settings do not permit ${keys[0]}.`);

  const all = catalog.entries().map((entry) => entry.key);
  const byRoute = name.includes("/") ? nearestRoutes(name, plan) : [nearest(key, all) ?? ""];
  const near = byRoute.flatMap((each) => catalog.find(each) ?? []).slice(0, 2);
  const found = (await catalog.search(name.slice(0, 300), 3)).matches.map(({ entry }) => entry);
  const lines = [...new Set([...near, ...found].map((entry) => actionLine(entry, visit.catalog)))].slice(0, 3);
  throw new Refusal(
    [`No action ${clip(name, 200)}. ${lines.length > 0 ? "Nearest:" : "Try help()."}`, ...lines].join("\n"),
  );
}

/** The permitted action that has just this name or route. */
export const exactAction = ({ catalog, plan }: Visit, text: string): Entry | undefined =>
  [text.trim(), ...(findRoute(text, plan)?.keys ?? [])].map(catalog.find).find(Boolean);

/** Of the actions that share an operation: the one that takes the document's inputs, or the only one that takes these. */
function chooseAmong(entries: Entry[], { keys, path, query }: Routed, given: JsonObject, visit: Visit): Entry {
  if (keys.length === 1) return entries[0] as Entry;
  const names = Object.keys({ ...path, ...query, ...given }).filter((name) => name !== "limit");
  const fitting = entries.filter(({ action }) => {
    const inputs = inputsOf(action, visit.catalog.lookup);
    const isWhole = inputs.every((input) => !input.required || names.includes(input.name));
    return isWhole && names.every((name) => inputs.some((input) => input.name === name));
  });
  const plain = entries.filter(({ action }) => !action.arguments && !lastStep(action).send);
  const [chosen] = [plain, fitting].find((some) => some.length === 1) ?? [];
  if (chosen) return chosen;
  const lines = entries.map((entry) => actionLine(entry, visit.catalog));
  throw new Refusal(["That route belongs to several actions. Call one by its name:", ...lines].join("\n"));
}

/** The inputs of a call, with those that its route spells out. */
export function gatherInputs({ action }: Entry, routed: Routed | undefined, given: JsonObject, lookup: SchemaLookup) {
  const slots = action.arguments ? [] : slotsOf(lastStep(action).operation, lookup);
  const declared = inputsOf(action, lookup);
  const inputs = new Map<string, Json>();

  function add(name: string, value: Json): void {
    if (inputs.has(name) && toText(inputs.get(name) ?? null) !== toText(value))
      throw new WrongCall(`${name} is given twice, with different values.`);
    inputs.set(name, value);
  }

  /** A name is qualified only where several places have it. */
  const nameIn = (place: string, name: string): string =>
    slots.filter((slot) => slot.name === name).length > 1 || name === "body" ? `${place}.${name}` : name;

  for (const [name, value] of Object.entries(routed?.path ?? {})) add(nameIn("path", name), value);
  for (const [name, value] of Object.entries(routed?.query ?? {})) {
    const isList = resolve(declared.find((input) => input.name === name)?.schema ?? {}, lookup).type === "array";
    add(nameIn("query", name), isList && typeof value === "string" ? value.split(",") : value);
  }
  for (const [name, value] of Object.entries(given)) {
    const schema = declared.find((input) => input.name === name)?.schema;
    // As in other HTTP clients, inputs may come grouped by place, unless the name is itself an input that takes an object.
    const isGroup = name === "body" ? schema && resolve(schema, lookup).type === "string" : !schema;
    const twin = slots.find((slot) => slot.name === name && slot.target[0] !== "path");
    if (/^(body|query|params|path)$/.test(name) && isGroup && isObject(value))
      for (const [key, member] of Object.entries(value)) add(name === "params" ? key : nameIn(name, key), member);
    // The route has filled the path, so the same name among the inputs is meant for the other place that has it.
    else add(twin && own(routed?.path, name) !== undefined ? twin.qualified : name, value);
  }
  return Object.fromEntries(inputs);
}
